/* Two orders make an equality, and a known inequality decides its repetition. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void chunks(unsigned long total)
{
    unsigned long done = 0;
    while (done < total) {
        unsigned long size = total - done;
        if (size > 512)
            size = 512;
        use(size);
        done += size;
    }
    if (done != total)
        dead();
    if (done == 513)
        live();
}

void differing(int a, int b)
{
    if (a + 1 == b)
        return;
    use(a);
    if (b - a != 1)
        live();
    else
        dead();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp2 } } */
/* { dg-final { scan-tree-dump-times {live \(} 2 rvrp2 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
