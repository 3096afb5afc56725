/* GCC keeps its first warning to itself, so the one after inlining is no repeat. */
/* { dg-do compile { target gcc>=12 } } */
/* { dg-options "-O2 -Wall" } */
/* { dg-prune-output "library.h|included from" } */
void sort(int items[100], int count);

# 1 "library.h" 3
static inline void sort_few(void)
{
    int items[2];
    sort(items, 7);
}

# 15 "user.c"
void sort_some(void)
{
    sort_few();
}

/* { dg-final { scan-messages-times "accessing 400 bytes" 1 } } */
