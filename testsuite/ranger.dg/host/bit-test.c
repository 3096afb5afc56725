/* Tests for two values do not become a shift by more than a word has bits. */
/* { dg-do run } */
/* { dg-options "-O2" } */
static const unsigned char codes[4] = {9, 14, 67, 72};
static volatile int retries;

__attribute__((noipa)) int classify(unsigned which)
{
    int code = codes[which & 3];
    if (code == 9 || code == 14 || code == 8 + 3 * 7 || code == 3 * 11 + 3) {
        retries++;
        return 1;
    }
    return 0;
}

static __attribute__((noinline)) long level_of(int load)
{
    return load < 0 ? 5 : load ? 16 : 68;
}

__attribute__((noipa)) int is_quiet(int load)
{
    long level = level_of(load);
    if (level == 5 || level == 16) {
        retries++;
        return 1;
    }
    return level == 68 ? 0 : 2;
}

int main(void)
{
    for (unsigned i = 0; i < 4; i++)
        if (classify(i) != (i < 2))
            __builtin_abort();
    if (is_quiet(-1) != 1 || is_quiet(0) != 0 || is_quiet(1) != 1)
        __builtin_abort();
    return 0;
}
