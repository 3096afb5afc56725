/* A test against the array's end that only follows the access. */
/* { dg-options "-O0 -Wall" } */
#include <string.h>

int table[8];
char text[16];
int used;
void note(int);

int in_one_condition(int i)
{
    return table[i] && i < 8; /* { dg-warning "array subscript 8" } */
}

void counted_afterwards(char c)
{
    text[used++] = c; /* { dg-warning "array subscript 16" } */
    if (used > 16)
        note(0);
}

int copied_first(const char *from, size_t size)
{
    memcpy(text, from, size); /* { dg-warning "writing 17 bytes" } */
    return size > sizeof text ? note(0), 1 : 0;
}

static int is_valid(unsigned i)
{
    if (i >= 8)
        return 0;
    return 1;
}

int verdict_kept(unsigned i)
{
    int is_good = is_valid(i);
    if (table[i] == 3 && is_good) /* { dg-warning "array subscript 8" } */
        return 1;
    return 0;
}

void wraps_in_time(char c)
{
    text[used++] = c;
    if (used >= 16)
        used = 0;
}

void last_group(int kind)
{
    note(table[kind]);
    if (kind >= 5 && kind <= 7)
        note(1);
}

void chain_of_groups(int kind)
{
    note(table[kind]);
    if (kind < 4)
        note(1);
    else if (kind < 8)
        note(2);
}

void guards_the_next(int i)
{
    note(table[i - 1]);
    if (i < 8)
        note(table[i]);
}

void tested_twice(int i)
{
    if (i > 7)
        return;
    note(table[i]);
    if (i < 8)
        note(1);
}

/* { dg-final { scan-messages "may be 8, as it is only checked afterwards, by the test at line 12" } } */
