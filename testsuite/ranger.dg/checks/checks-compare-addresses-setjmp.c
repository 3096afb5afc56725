/* The end of an array is not loaded again through a pointer that must keep one register. */
/* { dg-do compile } */
/* { dg-options "-O2 -ftrapv -fchecking" } */
#include <setjmp.h>
#include <stddef.h>

typedef struct row {
    long *begin, *end;
    struct row *next;
} row;

jmp_buf recovery;
void visit(row *);

long element(row *at, unsigned i)
{
    if (setjmp(recovery))
        return at != NULL;
    visit(at);
    long *begin = at->begin, *end = at->end;
    at = at->next;
    if (i >= (size_t)(end - begin))
        __builtin_trap();
    long found = begin[i];
    visit(at);
    return found;
}
