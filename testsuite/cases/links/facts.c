/* Facts cross files and partitions, and reach the clones that GCC makes at the link. */
/* flags: -O3 -g */
#include "case.h"

struct motor {
    const struct driver *driver;
    short speed[4];
    unsigned char mode;
    float gain;
};

#if FILE == 1
struct driver {
    int id;
};

struct motor motors[2] = {{0, {1, 2, 3, 40}, 2, 0.5f}, {0, {-7}, 0, 0.25f}};
int levels[4] = {9};

/* The clone has neither `unused` nor `scale`, so `index` takes their place. */
KEPT int pick(int unused, int scale, int index, const int *limit)
{
    if (index == 5 || index > 11)
        dead();
    return index > *limit ? index * scale : 0;
}

KEPT void drive(int which, int speed)
{
    motors[which & 1].speed[speed & 3] = speed & 15;
    motors[which & 1].mode = speed & 4;
    motors[which & 1].gain = (speed & 1) ? 1 : 0.75f;
    levels[speed & 3] = speed & 3;
}

KEPT unsigned long long top_bits(unsigned long long value)
{
    return (value & 0xf0) | 1ULL << 63;
}
#else
extern struct motor motors[2];
extern int levels[];
int pick(int unused, int scale, int index, const int *limit);
void drive(int which, int speed);
unsigned long long top_bits(unsigned long long value);

KEPT void inspect(int which, int wheel, int speed, int mode, float gain, int level)
{
    int now = motors[which].speed[wheel];
    if (now < -7 || now == 20 || now > 40 || motors[which].mode == 3 || motors[which].gain > 1 ||
        levels[wheel] == 5)
        dead();
    CHECK(now == speed && motors[which].mode == mode && motors[which].gain == gain);
    CHECK(levels[wheel] == level);
}

int main(void)
{
    int limit = opaque(1);
    CHECK(pick(opaque(99), 100, opaque(3) & 3, &limit) == 300);
    CHECK(pick(opaque(99), 100, (opaque(3) & 3) + 8, &limit) == 1100);
    inspect(opaque(0), opaque(3), opaque(40), opaque(2), 0.5f, opaque(0));
    inspect(opaque(1), opaque(0), opaque(-7), opaque(0), 0.25f, opaque(9));
    drive(opaque(1), opaque(15));
    inspect(opaque(1), opaque(3), opaque(15), opaque(4), 1, opaque(3));
    if (top_bits(opaque(-1)) < 1ULL << 63)
        dead();
    CHECK(top_bits(opaque(-1)) == (1ULL << 63) + 0xf0);
    return 0;
}
#endif
