// Gradient magnitudes of an image that is a class around a vector.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define KERNEL __attribute__((noipa))

struct Image {
    int width, height;
    std::vector<uint8_t> pixels;
    uint8_t &at(int x, int y) { return pixels[y * width + x]; }
    uint8_t at(int x, int y) const { return pixels[y * width + x]; }
};

KERNEL void sobel(Image &out, const Image &in)
{
    for (int y = 1; y + 1 < in.height; y++)
        for (int x = 1; x + 1 < in.width; x++) {
            int gx = in.at(x + 1, y - 1) + 2 * in.at(x + 1, y) + in.at(x + 1, y + 1) -
                     in.at(x - 1, y - 1) - 2 * in.at(x - 1, y) - in.at(x - 1, y + 1);
            int gy = in.at(x - 1, y + 1) + 2 * in.at(x, y + 1) + in.at(x + 1, y + 1) -
                     in.at(x - 1, y - 1) - 2 * in.at(x, y - 1) - in.at(x + 1, y - 1);
            out.at(x, y) = std::min(255, std::abs(gx) + std::abs(gy));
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
    int reps = argc > 1 ? atoi(argv[1]) : 1000;
    uint64_t sum = 0;
    Image in{200, 150, std::vector<uint8_t>(30000)}, out = in;
    for (auto &pixel : in.pixels)
        pixel = rnd() & 63;
    for (int r = 0; r < reps; r++) {
        in.pixels[rnd() % 30000] ^= 9;
        sobel(out, in);
        sum = sum * 31 + out.pixels[rnd() % 30000];
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
