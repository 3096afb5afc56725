/* A PHI with one unset argument is not a copy of the other, which may have moved on since. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-without-gcc-ranges } */
/* { dg-verify } */
#include <stdlib.h>

static __attribute__((noipa)) int count_changes(const int *values, int count)
{
    int previous, changes = 0;
    for (int i = 0; i < count; i++) {
        int value = values[i];
        if (i > 0 && value != previous)
            changes++;
        previous = value;
    }
    return changes;
}

int main(void)
{
    static const int values[] = {1, 1, 5, 2, 2, 7};
    if (count_changes(values, 6) != 3)
        abort();
    return 0;
}
