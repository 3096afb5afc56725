/* A fold must not leave an automatically initialised value beside one constant, for GCC to merge. */
/* { dg-do run { target gcc>=12 } } */
/* { dg-options "-O2 -ftrivial-auto-var-init=zero -fchecking" } */
static const unsigned char fives[] = {5, 5, 5, 5};

static __attribute__((noipa)) int pick(int wanted, int i)
{
    int x;
    if (wanted)
        x = fives[i & 3];
    return x * 3;
}

static __attribute__((noipa)) int element(int wanted, int i)
{
    int a[4];
    if (wanted)
        a[wanted & 3] = 5;
    return a[i & 3] == 0;
}

static __attribute__((noipa)) const void *address(int wanted, int i)
{
    const void *p;
    if (wanted)
        p = fives + fives[i & 3] - 5;
    return p;
}

static __attribute__((noipa)) int last_found(int count, int i)
{
    int x;
    for (int k = 0; k < count; k++)
        if (k == i)
            x = fives[i & 3];
    return x;
}

int main(void)
{
    return last_found(3, 7) || pick(0, 1) != 0 || pick(1, 1) != 15 || !element(1, 2) || address(0, 1) ||
           address(1, 1) != fives;
}
