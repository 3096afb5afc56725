// Prefix sums, and the best window of each width, through at() (-DUNCHECKED uses []).
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define KERNEL __attribute__((noipa))

#ifdef UNCHECKED
#define at operator[]
#endif

KERNEL long best_windows(const std::vector<int> &values, std::vector<long> &prefix, int widest)
{
    const int n = values.size();
    prefix.at(0) = 0;
    for (int i = 0; i < n; i++)
        prefix.at(i + 1) = prefix.at(i) + values.at(i);
    long total = 0;
    for (int width = 1; width <= widest; width++) {
        long best = 0;
        for (int end = width; end <= n; end++)
            best = std::max(best, prefix.at(end) - prefix.at(end - width));
        total += best;
    }
    return total;
}

static uint32_t rnd(void)
{
    static uint32_t state = 2463534242u;
    state = state * 1664525u + 1013904223u;
    return state >> 8;
}

int main(int argc, char **argv)
{
    int reps = argc > 1 ? atoi(argv[1]) : 2000;
    uint64_t sum = 0;
    std::vector<int> values(5000);
    std::vector<long> prefix(5001);
    for (auto &v : values)
        v = int(rnd() % 2001) - 1000;
    for (int r = 0; r < reps; r++) {
        values[r % 5000] = rnd() % 1000;
        sum = sum * 31 + best_windows(values, prefix, 24);
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
