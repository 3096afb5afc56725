/* The hole of an insertion sort only moves down from an index below count. */
#include <stddef.h>

void dead(void);
void live(void);

void insertion_sort(int *values, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        int value = values[i];
        size_t hole = i;
        while (hole > 0 && values[hole - 1] > value) {
            values[hole] = values[hole - 1];
            hole--;
        }
        if (hole >= count)
            dead();
        if (hole + 1 == count)
            live();
        values[hole] = value;
    }
}
