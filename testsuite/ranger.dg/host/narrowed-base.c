/* A sequence number that has wrapped to zero still starts its loop at zero. */
/* { dg-do run } */
/* { dg-options "-O2" } */
volatile int sent;

static __attribute__((noinline)) int last_number(int lap)
{
    return lap ? 511 : 2;
}

__attribute__((noipa)) void resend(int lap)
{
    int last = last_number(lap);
    for (int extra = 0; (unsigned char)(last + 1) + extra < 4; extra++)
        sent++;
}

int main(void)
{
    resend(1);
    return sent != 4;
}
