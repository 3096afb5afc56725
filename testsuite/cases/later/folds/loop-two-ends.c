/* The upper index of a reversal starts below count and only falls. */
void dead(void);
void live(void);

void reverse(int *values, int count)
{
    for (int low = 0, high = count - 1; low < high; low++, high--) {
        if (high >= count || low >= count)
            dead();
        if (high == low + 1)
            live();
        int saved = values[low];
        values[low] = values[high];
        values[high] = saved;
    }
}
