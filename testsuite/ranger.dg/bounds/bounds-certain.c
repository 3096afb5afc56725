/* True warnings for which the pass has no witness of its own. */
/* { dg-options "-O3 -Wall -fplugin-arg-ranger-dump=ranger-bounds" } */
/* { dg-prune-output "warning:" } */
#include <stdlib.h>
#include <string.h>

void use(void *);

void nested_loops(const char *from)
{
    char *to = malloc(8);
    int count = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            to[count++] = from[5 * row + column];
    use(to);
}

void shrinking_value(const char *symbols)
{
    char digits[8];
    unsigned count = 0;
    for (unsigned rest = 0xfffff; rest; rest >>= 2)
        digits[count++] = symbols[rest & 3];
    use(digits);
}

size_t copied_without_nul(void)
{
    char tag[4];
    memcpy(tag, "RIFF", 4);
    return strnlen(tag, 16);
}

size_t filled_without_nul(void)
{
    char line[32];
    memset(line, '-', sizeof line);
    return strnlen(line, 64);
}

struct record {
    long key;
    char text[32];
};

/* The conversion has nothing to do with the address. */
void member_of_null(long handle)
{
    struct record *record = NULL;
    use((void *)handle);
    memset(record->text, 1, sizeof record->text);
}

void without_nul(void)
{
    char tag[] __attribute__((nonstring)) = {'a', 'b', 'c'};
    use((char *)0 + strlen(tag));
}

/* { dg-final { scan-tree-dump-not "is withdrawn, as (only|the call|the address)" ranger-bounds2 } } */
/* { dg-final { scan-messages {:15:\d+: warning} { target gcc>=12 } } } */
/* { dg-final { scan-messages {:24:\d+: warning} } } */
/* { dg-final { scan-messages {:32:\d+: warning} } } */
/* { dg-final { scan-messages {:39:\d+: warning} } } */
/* { dg-final { scan-messages {:52:\d+: warning} } } */
/* { dg-final { scan-messages {:58:\d+: warning} } } */
