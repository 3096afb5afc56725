/* The callee stores minutes and seconds, each below 60. */
void dead(void);
void live(void);

static __attribute__((noinline)) void split_time(unsigned total, int *minutes, int *seconds)
{
    *minutes = total / 60 % 60;
    *seconds = total % 60;
}

int clock_sum(unsigned total)
{
    int minutes, seconds;
    split_time(total, &minutes, &seconds);
    if (minutes > 59 || seconds > 59)
        dead();
    if (minutes == 59)
        live();
    return minutes + seconds;
}
