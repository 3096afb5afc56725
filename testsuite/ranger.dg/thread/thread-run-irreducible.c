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

int main(void)
{
    count = 20;
    return threaded(1, 3) != 120;
}
