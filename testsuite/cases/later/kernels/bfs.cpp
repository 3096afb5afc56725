// Breadth-first distances over adjacency lists.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define KERNEL __attribute__((noipa))

KERNEL int farthest(const std::vector<std::vector<int>> &edges, std::vector<int> &depth,
                    std::vector<int> &queue, int source)
{
    for (size_t v = 0; v < edges.size(); v++)
        depth[v] = -1;
    int head = 0, tail = 0;
    queue[tail++] = source;
    depth[source] = 0;
    while (head < tail) {
        int u = queue[head++];
        for (size_t e = 0; e < edges[u].size(); e++) {
            int v = edges[u][e];
            if (depth[v] < 0) {
                depth[v] = depth[u] + 1;
                queue[tail++] = v;
            }
        }
    }
    return depth[queue[tail - 1]];
}

static uint32_t rnd(void)
{
    static uint32_t state = 2463534242u;
    state = state * 1664525u + 1013904223u;
    return state >> 8;
}

int main(int argc, char **argv)
{
    int reps = argc > 1 ? atoi(argv[1]) : 4000;
    uint64_t sum = 0;
    const int n = 2000;
    std::vector<std::vector<int>> edges(n);
    std::vector<int> depth(n), queue(n);
    for (auto &list : edges)
        for (int k = 6 + rnd() % 12; k > 0; k--)
            list.push_back(rnd() % n);
    for (int r = 0; r < reps; r++) {
        sum = sum * 31 + farthest(edges, depth, queue, r % n) + depth[7];
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
