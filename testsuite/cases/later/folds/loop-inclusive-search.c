/* The probe of a search with inclusive ends stays inside the array. */
void dead(void);
void live(void);

int find_sorted(const int *keys, int count, int key)
{
    int low = 0, high = count - 1;
    while (low <= high) {
        int probe = low + (high - low) / 2;
        if (probe < 0 || probe >= count)
            dead();
        if (probe == count - 1)
            live();
        if (keys[probe] == key)
            return probe;
        if (keys[probe] < key)
            low = probe + 1;
        else
            high = probe - 1;
    }
    return -1;
}
