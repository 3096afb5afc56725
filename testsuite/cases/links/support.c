#include "case.h"

#include <stdio.h>
#include <stdlib.h>

void dead(void)
{
    fail(0);
}

void fail(int line)
{
    fprintf(stderr, "the check in line %d fails\n", line);
    exit(1);
}

int opaque(int value)
{
    return value;
}
