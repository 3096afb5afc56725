/* Three checks that can never fail. */
void fail_digit(void);
void fail_order(void);
void fail_sum(void);

unsigned mean(const unsigned char *bytes)
{
    unsigned sum = 0;
    for (int i = 0; i < 100; i++)
        sum += bytes[i];
    if (sum / 100 > 255)
        fail_sum();
    return sum / 100;
}

int second_after(const int *items, int i, int end, int count)
{
    if (i < 0 || i + 2 >= end || end >= count)
        return 0;
    if (i + 3 >= count)
        fail_order();
    return items[i + 2];
}

int digit_value(int c)
{
    if (c < '0' || c > '9')
        return -1;
    int value = c - '0';
    if (value > 9)
        fail_digit();
    return value;
}
