/* Where address 0 is valid, a dereference says nothing. */
/* { dg-do compile } */
/* { dg-options "-O2 -fno-delete-null-pointer-checks -fdump-tree-optimized" } */
void live(void);

int loaded(int *p)
{
    int value = *p;
    if (!p)
        live();
    return value;
}

/* { dg-final { scan-tree-dump {live \(} optimized } } */
