/* Where x is 222, it is not 444. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details -fgimple" } */
/* { dg-without-gcc-threads } */
/* { dg-needs-plugin } */
void one(void), two(void), three(void);

void __GIMPLE(ssa, startwith("ranger-thread2")) implied(int x)
{
__BB(2):
    if (x_1(D) == 222)
        goto __BB3;
    else
        goto __BB4;

__BB(3):
    one();
    goto __BB4;

__BB(4):
    two();
    if (x_1(D) == 444)
        goto __BB5;
    else
        goto __BB6;

__BB(5):
    three();
    goto __BB6;

__BB(6):
    return;
}

/* { dg-final { scan-tree-dump {Threaded path 3->4 to 6, copying 1, past: if \(x_1\(D\) == 444\)} ranger-thread2 } } */
/* { dg-final { scan-tree-dump {Operand x_1\(D\) has range: \[222, 222\] int} ranger-thread2 } } */
/* { dg-final { scan-tree-dump-times "Threaded path" 1 ranger-thread } } */
/* { dg-final { scan-assembler-times {\mtwo\M} 2 } } */
