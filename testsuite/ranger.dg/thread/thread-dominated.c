/* Without RVRP, a test that its one path decides is folded and nothing is copied. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fno-tree-vrp" } */
/* { dg-without-gcc-threads } */
/* { dg-needs-plugin } */
void one(void), dead(void);

void nested(int x)
{
    if (x < 24) {
        one();
        if (x == 42)
            dead();
    }
}

/* { dg-final { scan-tree-dump-not "Threaded path" ranger-thread } } */
/* { dg-final { scan-assembler-not "dead" } } */
