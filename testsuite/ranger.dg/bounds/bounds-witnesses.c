/* Each warning names its witness and the lines that it comes from. */
/* { dg-options "-O2 -Wall" } */
#include <string.h>

int table[8];

int by_loop(void)
{
    int sum = 0;
    for (int i = 0; i <= 8; i++)
        sum += table[i]; /* { dg-warning "subscript 8 is above the bounds of 'table'" } */
    return sum;
}

void by_guard(const char *from, unsigned size, void (*use)(char *))
{
    char to[16];
    if (size > 20)
        return;
    memcpy(to, from, size); /* { dg-warning "writing 20 bytes into a region of size 16" } */
    use(to);
}

static void clear(int *cells, int count)
{
    for (int i = 0; i < count; i++)
        cells[i] = i; /* { dg-warning "subscript 8 is above the bounds of 'table'" } */
}

void by_caller(void)
{
    clear(table, 9);
}

/* { dg-final { scan-messages "'i' is 8 in the last iteration of the loop at line 10, and 'table' has 8 elements" } } */
/* { dg-final { scan-messages "'size' may be 20, which passes the test at line 18, and 'to' has 16 bytes" } } */
/* { dg-final { scan-messages ":32:5: note: in this call of 'clear', 'count' is 9" } } */
/* { dg-final { scan-messages-times "warning:" 3 } } */
