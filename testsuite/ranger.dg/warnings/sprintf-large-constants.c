/* Tables are read once and zeros are never written out, and each call still gets its own lengths. */
/* { dg-options "-O0 -Wformat-overflow=1" } */
#include <stdio.h>
#include <wchar.h>
#define TEN(x) x, x, x, x, x, x, x, x, x, x
#define THOUSAND(x) TEN(TEN(TEN(x)))
static const char *const names[] = {THOUSAND("ab"), "a long one", 0, "abc"};
static const wchar_t *const wide[] = {L"ab", L"a long one"};
static const char *const sparse[] = {[3] = "abc", [900] = "a long one"};
static const struct {
    int code;
    const char *name;
} records[] = {{0, "a"}, {1, "a long one"}, {2, "abc"}, {3}};
static const struct {
    int code;
    char tag[12];
} tagged[] = {{0, "a long one"}, {1, "a"}, {2}};
static char spare[12];
static const char *const mixed[] = {"ab", spare};
char out[8];

void whole_table(unsigned i)
{
    sprintf(out, "<%s>", names[i]); /* { dg-warning "between 2 and 10 bytes" } */
}

void parts_of_the_same_table(unsigned i)
{
    sprintf(out, "<%s>", names[i % 1000]);
    sprintf(out, "<%s>", names[1001 + i % 2]);
    sprintf(out, "<%s>", names[i % 2 ? 999 : 1002]);
    sprintf(out, "<%s>", names[999 + i % 2]); /* { dg-warning "between 2 and 10 bytes" } */
    sprintf(out, "<%s>", names[i] + 2); /* { dg-warning "up to 8 bytes" } */
    sprintf(out, "<%s>", names[999 + i % 2] + 5);
}

void other_tables(unsigned i)
{
    sprintf(out, "<%ls>", wide[i]); /* { dg-warning "directive writing" } */
    sprintf(out, "<%s>", sparse[i % 900]);
    sprintf(out, "<%s>", sparse[i]); /* { dg-warning "between 3 and 10 bytes" } */
    sprintf(out, "<%s%s>", records[2 + i % 2].name, tagged[1 + i % 2].tag);
    sprintf(out, "<%s>", records[i].name); /* { dg-warning "between 1 and 10 bytes" } */
    sprintf(out, "<%s>", tagged[i].tag); /* { dg-warning "up to 10 bytes" } */
}

/* What a buffer holds is not kept with the table that points at it. */
void buffer_in_table(unsigned i)
{
    sprintf(spare, "%u", i % 10);
    sprintf(out, "<%s>", mixed[i]);
    sprintf(spare, "number %u", i % 10);
    sprintf(out, "<%s>", mixed[i]); /* { dg-warning "between 2 and 8 bytes" } */
}

void large_buffers(void)
{
    char zeros[4 << 20] = {0}, text[1 << 20] = "a long one";
    sprintf(out, "<%s%s>", zeros, zeros + 70000);
    sprintf(out, "<%s%s>", text + 7, text + 70000);
    sprintf(out, "<%s>", text); /* { dg-warning "writing 10 bytes" } */
}
