/* The counting built-ins have ranges, forwards and backwards. */
/* { dg-do compile } */
/* { dg-options "-O2 -fdump-tree-rvrp1 -fdump-tree-optimized" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
void dead(void);
void live(void);
void use(long);

void leading(unsigned x)
{
    if (x < 256 || x > 65535)
        return;
    int n = __builtin_clz(x);
    if (n < 16 || n > 23)
        dead();
    if (n == 23)
        live();
}

void trailing(unsigned x)
{
    if (x == 0 || x > 40)
        return;
    int n = __builtin_ctz(x);
    if (n > 5)
        dead();
    if (n == 5)
        live();
}

void first(int x)
{
    if (x < 1 || x > 9)
        return;
    int n = __builtin_ffs(x);
    if (n == 0 || n > 4)
        dead();
    if (n == 4)
        live();
}

void signs(int x)
{
    if (x < -4 || x > 3)
        return;
    int n = __builtin_clrsb(x);
    if (n < 29)
        dead();
    if (n == 29)
        live();
}

void ones(unsigned x)
{
    if (x > 15)
        return;
    int n = __builtin_popcount(x);
    if (n > 4)
        dead();
    if (n == 4)
        live();
}

void swapped(unsigned x)
{
    if (x > 255)
        return;
    unsigned y = __builtin_bswap32(x);
    use(y);
    if (y & 0xffff)
        dead();
    if (y >> 31)
        live();
}

void expected(int x)
{
    if (__builtin_expect(x > 9, 0))
        return;
    if (x > 12)
        dead();
    if (x == 9)
        live();
}

void length(const char *s)
{
    long n = __builtin_strlen(s);
    use(n);
    if (n + 1 <= 0)
        dead();
    if (n == 0)
        live();
}

/* { dg-final { scan-tree-dump-not {dead \(} rvrp1 } } */
/* { dg-final { scan-tree-dump-times {live \(} 8 rvrp1 } } */
/* { dg-final { scan-tree-dump-not {dead \(} optimized } } */
