/* A load that GCC moves out from under its guard does not keep the guard's range. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
struct e {
    int a, b;
};
static const struct e t[8] = {{1, 2},     {2, 3},     {3, 1},     {0, 2},
                              {100, 200}, {300, 400}, {500, 600}, {700, 800}};
int out;
__attribute__((noipa)) int f(unsigned i)
{
    int r;
    if (i < 4)
        r = t[i].a;
    else
        r = t[i].b;
    out = r;
    return t[i].a > 50;
}

__attribute__((noipa)) void u(void)
{
}

__attribute__((noipa)) int g(unsigned i)
{
    int r;
    if (i < 4)
        r = t[i].a;
    else
        r = t[i].b;
    u();
    out = r;
    return t[i].a & 0xf0;
}

int main(void)
{
    return !f(5) + 2 * (g(5) != (300 & 0xf0));
}
