/* Two tests are not joined by a sum that cannot overflow only after the first. */
/* { dg-do run } */
/* { dg-options "-O2" } */
volatile int ticks;

__attribute__((noipa)) void wait_until(int now, int deadline)
{
    int earliest = now < deadline ? now : deadline;
    int grace = now < deadline ? 2000000000 : earliest + 1000000000;
    if (now < deadline || now < grace)
        ticks++;
}

__attribute__((noipa)) void poll_once(int now, int deadline)
{
    int is_early = 0, limit = deadline;
    if (now < deadline) {
        is_early = 1;
        limit = 0;
    }
    if (is_early | (now < limit + 1000000000))
        ticks++;
}

int main(void)
{
    wait_until(5, 2000000000);
    poll_once(5, 2000000000);
    return ticks != 2;
}
