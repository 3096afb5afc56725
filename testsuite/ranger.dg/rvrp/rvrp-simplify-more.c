/* Flags, signs, conversions to floating point and ranges of cases. */
/* { dg-do compile { target lp64 } } */
/* { dg-options "-O2 -fno-tree-forwprop -fdump-tree-rvrp1" } */
/* { dg-without-gcc-ranges } */

void take(long), other(void);

void flag(int x)
{
    if (x < 0 || x > 1)
        return;
    take(x == 0);
}

void sign(int x, int count)
{
    if (x < -1 || x > 0)
        return;
    take(x >> count);
}

double small(unsigned long x)
{
    return x < 1000 ? x : 0.0;
}

void cases(int x)
{
    if (x < 15)
        return;
    switch (x) {
    case 10 ... 20:
        take(1);
        break;
    case 30:
        other();
    }
}

/* { dg-final { scan-tree-dump {x_\d+\(D\) \^ 1} rvrp1 } } */
/* { dg-final { scan-tree-dump-not ">>" rvrp1 } } */
/* { dg-final { scan-tree-dump {= \(int\) x_\d+\(D\);\s+\S+ = \(double\)} rvrp1 } } */
/* { dg-final { scan-tree-dump {case 15 \.\.\. 20} rvrp1 } } */
