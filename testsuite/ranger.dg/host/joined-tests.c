/* Two tests are not joined by a sum that cannot overflow only after the first. */
/* { dg-do run } */
/* { dg-options "-O2" } */
static const int slack[2] = {1000000000, 1000000000};
volatile int ticks;

__attribute__((noipa)) void poll_once(int now, int deadline, unsigned mode)
{
    if (now < deadline || now < deadline + slack[mode & 1])
        ticks++;
}

int main(void)
{
    poll_once(5, 2000000000, 0);
    return ticks != 1;
}
