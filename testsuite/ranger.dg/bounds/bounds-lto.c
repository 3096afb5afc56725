/* The fault is reported by the compile step, and not again by the link. */
/* { dg-do link } */
/* { dg-options "-O2 -Wall -Warray-bounds -flto" } */
volatile int table[4];

int main(void)
{
    int at = 4;
    return table[at]; /* { dg-warning "array subscript 4" } */
}

/* { dg-final { scan-messages-times "warning:" 1 } } */
