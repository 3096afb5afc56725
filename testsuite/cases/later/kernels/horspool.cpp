// Counts the matches of a pattern by the Boyer-Moore-Horspool method.
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#define KERNEL __attribute__((noipa))

KERNEL int count_matches(const std::string &text, const std::string &pattern)
{
    const int n = text.size(), m = pattern.size();
    std::array<int, 256> skip;
    skip.fill(m);
    for (int i = 0; i < m - 1; i++)
        skip[uint8_t(pattern[i])] = m - 1 - i;
    int found = 0;
    for (int at = 0; at + m <= n; at += skip[uint8_t(text[at + m - 1])]) {
        int j = m - 1;
        while (j >= 0 && text[at + j] == pattern[j])
            j--;
        found += j < 0;
    }
    return found;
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
    std::string text;
    for (int i = 0; i < 60000; i++)
        text += "acgt"[rnd() & 3];
    for (int r = 0; r < reps; r++) {
        sum = sum * 31 + count_matches(text, text.substr(rnd() % 50000, 8));
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
