/* Stepping by 6 from 2 while below 100 ends on 98. */
void dead(void);
void live(void);

unsigned every_sixth(const int *values)
{
    unsigned total = 0;
    for (int i = 2; i < 100; i += 6) {
        if (i > 98 || i % 3 != 2)
            dead();
        if (i == 98)
            live();
        total += values[i];
    }
    return total;
}
