/* GCC may subtract two pointers before a loop that never does, as one is only a marker. */
/* { dg-do run } */
/* { dg-options "-O3" } */
int hits, misses;

__attribute__((noipa)) void count(int *counter)
{
    ++*counter;
}

__attribute__((noipa)) void scan(char *p, char *q, int size, const int *is_valid)
{
    for (int i = 0; i < size; i++) {
        if (is_valid[i]) {
            if (p - q > 0)
                count(&hits);
        } else if (p < q + (i & 1)) {
            count(&misses);
        }
    }
}

int main(void)
{
    static const int never[9];
    char text[1];
    scan(text, (char *)-100L, 9, never);
    return hits != 0 || misses != 9;
}
