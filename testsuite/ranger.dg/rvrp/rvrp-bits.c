/* Known bits and intervals tighten each other. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void mask_to_range(unsigned char x)
{
    if ((x & 0xf0) != 0x30)
        return;
    if (x < 0x30 || x > 0x3f)
        dead();
    if (x == 0x3f)
        live();
}

void range_to_mask(int x)
{
    if (x < 64 || x > 95)
        return;
    if (x & 32)
        dead();
    if (x & 16)
        live();
}

void alignment(char *p)
{
    if ((__UINTPTR_TYPE__)p & 7)
        return;
    if ((__UINTPTR_TYPE__)(p + 16) & 3)
        dead();
    if ((__UINTPTR_TYPE__)(p + 16) & 8)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 3 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
