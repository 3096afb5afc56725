/* An object that may be read early is not written to by a loop that never gets to its store. */
/* { dg-do run } */
/* { dg-options "-O2 -fallow-store-data-races" } */
struct tally {
    int size, hits;
};
extern const tally frozen;
const tally frozen = {8, 3};

__attribute__((noipa)) long sum(tally &t, const long *values, long count)
{
    long total = 0;
    for (long i = 0; i < count; i++) {
        if (values[i] < 0) {
            if (i >= t.hits)
                __builtin_trap();
            t.hits++;
        }
        total += values[i];
    }
    return total;
}

int main()
{
    const long values[] = {1, 2, 3, 4};
    return sum(const_cast<tally &>(frozen), values, 4) != 10;
}
