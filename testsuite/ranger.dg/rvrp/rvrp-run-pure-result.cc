/* GCC must not be told the range of this result either: it would fold the test, and drop the call. */
/* { dg-do run } */
/* { dg-options "-O2" } */

static int level = 1;

void choose(bool is_high)
{
    level = is_high ? 3 : 2;
}

__attribute__((pure, noinline)) int level_of(unsigned channel)
{
    if (channel > 3)
        throw channel;
    return level;
}

int main(int argc, char **)
{
    try {
        return level_of(argc + 3) > 8 ? 2 : 1;
    } catch (unsigned) {
        return 0;
    }
}
