/* A limit is unset, and the loop never reads it.  A test of it before the loop would seem to show
   that N is small. */
/* { dg-do run } */
/* { dg-options "-O3" } */
#define KERNEL __attribute__((noipa))

struct options {
    bool is_long;
    int other;
};

int out[1000];
char is_used[1000];
unsigned places[1000];

#define SUM_UP_TO(limit)                                                                           \
    int sum = 0;                                                                                   \
    for (int i = 0; i < n; i++) {                                                                  \
        if (is_used[i]) {                                                                          \
            if (i >= limit)                                                                        \
                __builtin_trap();                                                                  \
            sum += out[i];                                                                         \
        }                                                                                          \
        sum += (n + (i & 1)) >> 7;                                                                 \
    }                                                                                              \
    return sum

KERNEL int by_variable(int is_set, int bits, int n)
{
    int limit;
    if (is_set) {
        limit = bits & 63;
        out[999] = 1;
    }
    SUM_UP_TO(limit);
}

KERNEL int by_member(const options &chosen, int n)
{
    SUM_UP_TO(chosen.is_long * 50);
}

KERNEL int behind_check(const options &chosen, int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++) {
        if (places[i] >= 1000)
            __builtin_trap();
        if (is_used[i]) {
            if (n <= chosen.is_long * 50)
                out[i] = 1;
            else
                out[i + 1] = 3;
        }
        sum += (n + (i & 1)) >> 7;
    }
    return sum;
}

KERNEL int soil(void *place)
{
    __builtin_memset(place, 0xf7, sizeof(options));
    return 5000;
}

int main()
{
    options unset;
    soil(&unset);
    return (by_variable(0, 5000, 200) != 200) + 2 * (by_member(unset, 200) != 200) +
           4 * (behind_check(unset, 200) != 200);
}
