/* __builtin_constant_p says yes where a range has one value, and after inlining says no elsewhere. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp2" } */

void known(void), unknown(void), wrongly_known(void), wrongly_unknown(void);

void ask(int x, int y)
{
    if (x > 6 && x < 8)
        __builtin_constant_p(x) ? known() : wrongly_unknown();
    __builtin_constant_p(y) ? wrongly_known() : unknown();
}

/* { dg-final { scan-tree-dump-not "wrongly|__builtin_constant_p" rvrp2 } } */
