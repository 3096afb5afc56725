// Shell sort with int indices into a vector.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define KERNEL __attribute__((noipa))

KERNEL void shell_sort(std::vector<int> &a)
{
    const int n = a.size();
    for (int gap = n / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11)
        for (int i = gap; i < n; i++) {
            int value = a[i], j = i;
            for (; j >= gap && a[j - gap] > value; j -= gap)
                a[j] = a[j - gap];
            a[j] = value;
        }
}

static uint32_t rnd(void)
{
    static uint32_t state = 2463534242u;
    state = state * 1664525u + 1013904223u;
    return state >> 8;
}

int main(int argc, char **argv)
{
    int reps = argc > 1 ? atoi(argv[1]) : 800;
    uint64_t sum = 0;
    std::vector<int> input(4000), work;
    for (auto &v : input)
        v = rnd();
    for (int r = 0; r < reps; r++) {
        work = input;
        shell_sort(work);
        sum = sum * 31 + work[rnd() % 4000];
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
