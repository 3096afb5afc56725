/* A loop's final value is right although trip count times step does not fit its type. */
/* { dg-do run } */
/* { dg-options "-O2" } */
int main(void)
{
    extern unsigned alarm(unsigned);
    alarm(20);
    int position = -2000000000;
    unsigned char ticks = 0;
    for (int lap = 0; lap < 9; lap++)
        while (position < 1000000000) {
            position += 4;
            ticks += 3;
        }
    if (position != 1000000000 || ticks != (unsigned char)(750000000U * 3))
        __builtin_abort();
    return 0;
}
