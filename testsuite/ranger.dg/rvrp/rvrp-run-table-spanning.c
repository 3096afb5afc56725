/* A load may span several elements of a table, of which the initialiser leaves some out.  */
/* { dg-do run } */
/* { dg-options "-O2" } */

#define CHECKED(name, type, table, first, step)                                                    \
    __attribute__((noipa)) static int name(unsigned i)                                             \
    {                                                                                              \
        type word;                                                                                 \
        __builtin_memcpy(&word, (const char *)&table + first + (i & 1) * step, sizeof word);       \
        return word != 0;                                                                          \
    }

static const unsigned short rows[4][5] = {[1] = {[1] = 7}};
static const int sparse[4] = {[1] = -1};
static const struct {
    long tag;
    unsigned short rows[4][5];
} nested = {0, {[1] = {[1] = 7}}};

CHECKED(across_rows, unsigned long long, rows, 0, 8)
CHECKED(across_elements, unsigned, sparse, 0, 1)
CHECKED(inside_member, unsigned long long, nested, sizeof(long), 8)

int main(void)
{
    if (across_rows(0) || !across_rows(1) || across_elements(0) || !across_elements(1) ||
        inside_member(0) || !inside_member(1))
        __builtin_abort();
    return 0;
}
