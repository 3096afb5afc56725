/* A name with one possible value is replaced by it, everywhere or at one use. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void use(int);

void everywhere(int x)
{
    if (x >= 700 && x < 800)
        use(x / 100);
}

void at_one_use(int x)
{
    if (x > 40) {
        use(0);
        if (x < 42)
            use(x);
    }
}

/* { dg-final { scan-tree-dump {use \(7\)} optimized } } */
/* { dg-final { scan-tree-dump {use \(41\)} optimized } } */
