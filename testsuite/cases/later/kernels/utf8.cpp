// Decodes UTF-8 into code points, and stops at the first malformed sequence.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#define KERNEL __attribute__((noipa))

KERNEL size_t decode(std::vector<uint32_t> &out, std::string_view in)
{
    size_t count = 0;
    for (size_t i = 0; i < in.size();) {
        uint8_t lead = in[i];
        size_t extra = lead < 0x80 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
        if (i + extra >= in.size())
            break;
        uint32_t point = extra ? lead & (0x3f >> extra) : lead;
        for (size_t k = 1; k <= extra; k++) {
            if ((in[i + k] & 0xc0) != 0x80)
                return count;
            point = point << 6 | (in[i + k] & 0x3f);
        }
        out[count++] = point;
        i += extra + 1;
    }
    return count;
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
    static const char *const pieces[] = {"a", "b", "c", " ", "\xc3\xa9", "\xe2\x82\xac"};
    std::string text;
    while (text.size() < 30000)
        text += pieces[rnd() % 6];
    std::vector<uint32_t> out(text.size());
    for (int r = 0; r < reps; r++) {
        size_t count = decode(out, text);
        sum = sum * 31 + count + out[rnd() % count];
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
