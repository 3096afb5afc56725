/* True warnings that only inlining and copying reveal are not withdrawn. */
/* { dg-options "-O2 -Wall -fplugin-arg-ranger-dump=ranger-bounds" } */
#include <string.h>

void use(void *);

static inline void mark(int *cells, int is_long)
{
    if (is_long)
        cells[6] = 1; /* { dg-warning "array subscript 6" } */
}

void by_flag(int is_long)
{
    int cells[4];
    mark(cells, is_long);
    use(cells);
}

/* The call may set the tag. */
static inline int wide_part(const int *value)
{
    return value[0] ? value[3] : 0; /* { dg-warning "array subscript 3" } */
}

int after_update(void)
{
    int value[2] = {0, 0};
    use(value);
    return wide_part(value);
}

static const char letters[3] = {'a', 'b', 'c'};

size_t without_nul(void)
{
    return strnlen(letters, 8); /* { dg-warning "strnlen" } */
}

struct record {
    long key;
    char text[32];
};

/* The source itself chooses the null pointer. */
void clear_text(struct record *records, unsigned count, unsigned i)
{
    struct record *record = i < count ? &records[i] : 0;
    memset(record->text, 1, sizeof record->text); /* { dg-prune-output "memset" } */
    record->key = 0;
}

/* { dg-final { scan-tree-dump-not "is withdrawn" ranger-bounds2 } } */
