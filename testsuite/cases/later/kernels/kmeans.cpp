// Assigns points to their nearest centres; both are rows of flat spans.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <vector>

#define KERNEL __attribute__((noipa))

KERNEL void assign(std::span<int> labels, std::span<const float> points,
                   std::span<const float> centres, size_t dimensions)
{
    const size_t count = centres.size() / dimensions;
    for (size_t p = 0; p < labels.size(); p++) {
        float least = 1e30f;
        for (size_t c = 0; c < count; c++) {
            float distance = 0;
            for (size_t d = 0; d < dimensions; d++) {
                float gap = points[p * dimensions + d] - centres[c * dimensions + d];
                distance += gap * gap;
            }
            if (distance < least) {
                least = distance;
                labels[p] = c;
            }
        }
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
    int reps = argc > 1 ? atoi(argv[1]) : 2000;
    uint64_t sum = 0;
    std::vector<float> points(500 * 12), centres(16 * 12);
    std::vector<int> labels(500);
    for (auto &x : points)
        x = rnd() % 100;
    for (auto &x : centres)
        x = rnd() % 100;
    for (int r = 0; r < reps; r++) {
        centres[r % centres.size()] = rnd() % 100;
        assign(labels, points, centres, 12);
        sum = sum * 31 + labels[rnd() % 500];
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
