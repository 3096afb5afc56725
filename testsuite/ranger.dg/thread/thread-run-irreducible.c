/* A loop of at most four rounds lies in a cycle with two entries.  Once one entry has gone, the
   cycle must not inherit that bound. */
/* { dg-do run } */
/* { dg-options "-O3" } */
/* { dg-verify } */
int a[4] = {1, 2, 3, 4};
volatile int sink, length = 3, count;

__attribute__((noipa)) int threaded(int starts_inside, int n)
{
    int x, y, i, sum = 0;
    for (i = 0; i < n; i++)
        sink = i;
    if (starts_inside) {
        x = 1;
        goto first;
    }
    y = 0;
    goto second;
first:
    sink = 1;
    if (!x)
        return sum;
    i = 0;
    do
        sum += a[i++];
    while (i < length);
    y = --count;
second:
    sink = 2;
    if (!y)
        return sum;
    x = count;
    goto first;
}

static unsigned mode;

__attribute__((noinline)) void set_mode(unsigned wanted)
{
    mode = wanted % 3;
}

__attribute__((noipa)) int pruned(void)
{
    int i = 0, sum = 0;
    switch (mode) {
    case 0:
        sink = 5;
        break;
    case 1:
        sink = 7;
        return 1;
    case 9:
        goto again;
    default:
        return 2;
    }
round:
    sum += a[i++];
    if (i < length)
        goto round;
again:
    i = 0;
    if (--count)
        goto round;
    return sum;
}

int main(void)
{
    count = 20;
    if (threaded(1, 3) != 120)
        __builtin_abort();
    count = 20;
    set_mode(0);
    return pruned() != 120;
}
