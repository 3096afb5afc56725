/* The C library's read returns no more than it was asked for. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-needs-plugin } */
#include <unistd.h>

void dead(void);
void live(void);

void fill(int descriptor, char *buffer, size_t size)
{
    ssize_t got = read(descriptor, buffer, size);
    if (got < -1 || (got >= 0 && (size_t)got > size))
        dead();
    if (got >= 0 && (size_t)got == size)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
/* { dg-final { scan-tree-dump {live \(} optimized } } */
