/* In a segment, address 0 is as good as any other. */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O2 -fdump-tree-rvrp1" } */
void live(void);
void dead(void);

int in_segment(__seg_gs int *p)
{
    int value = *p;
    if (!p)
        live();
    return value;
}

int in_plain_memory(int *p)
{
    int value = *p;
    if (!p)
        dead();
    return value;
}

/* { dg-final { scan-tree-dump {live \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
