/* A sequence number that has wrapped to zero still starts its loop at zero. */
/* { dg-do run } */
/* { dg-options "-O2" } */
static const int numbers[2] = {255, 511};
volatile int sent;

__attribute__((noipa)) void resend(unsigned which)
{
    int last = numbers[which & 1];
    for (int extra = 0; (unsigned char)(last + 1) + extra < 4; extra++)
        sent++;
}

int main(void)
{
    resend(1);
    return sent != 4;
}
