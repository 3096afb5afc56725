/* Threading a state machine does not stretch the `restrict` of an inlined function over two calls. */
/* { dg-do run } */
/* { dg-options "-O2" } */
static inline void step(int *restrict to, const int *restrict from)
{
    *to = *from + 1;
}

__attribute__((noipa)) int f(int *a, int *b, int *c, int *d)
{
    int state = 0, *to = a, *from = b, before = *d;
    for (;;) {
        step(to, from);
        switch (state) {
        case 0:
            to = c, from = d, state = 1;
            break;
        case 1:
            state = *b ? 2 : 3, to = b, from = c;
            break;
        case 2:
            state = *a > 100 ? 0 : 3, from = a;
            break;
        case 3:
            return before;
        case 4:
            state = 2, to = d;
            break;
        }
    }
}

int main(void)
{
    int x = 0, y = 10, z = 0;
    f(&x, &y, &z, &x);
    return !(x == 11 && y == 12 && z == 12);
}
