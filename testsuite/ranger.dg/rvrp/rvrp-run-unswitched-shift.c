/* GCC moves a test out of a loop even if its shift is valid only inside.  The way that it goes then
   says nothing of the value shifted. */
/* { dg-do run } */
/* { dg-options "-O3" } */
int hits, misses;

__attribute__((noipa)) void count(int *counter)
{
    ++*counter;
}

__attribute__((noipa)) void scan(unsigned x, unsigned by, int size, const int *is_valid)
{
    by = 24 + (by & 15);
    for (int i = 0; i < size; i++) {
        if (is_valid[i]) {
            if ((x >> by) > 3)
                count(&hits);
        } else if (x < 1000 + (i & 7)) {
            count(&misses);
        }
    }
}

int main(void)
{
    static const int never[9];
    scan(100, 9, 9, never);
    return hits != 0 || misses != 9;
}
