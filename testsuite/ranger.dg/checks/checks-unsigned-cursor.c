/* Unsigned arithmetic that never wraps, where each round's proof rests on the round before. */
/* { dg-options "-O2 -fno-tree-tail-merge -fno-ipa-icf -fdump-tree-optimized" } */
/* { dg-needs-plugin } */
typedef __SIZE_TYPE__ size_t;
void assert_goes(void) __attribute__((noreturn)), assert_stays(void) __attribute__((noreturn));

#define WALK(name, slack)                                                                          \
    unsigned name(const unsigned char *data, size_t length)                                        \
    {                                                                                              \
        unsigned total = 0;                                                                        \
        for (size_t at = 0; length - at >= 2;) {                                                   \
            if (at + 1 >= length)                                                                  \
                assert_##name();                                                                   \
            size_t size = data[at + 1];                                                            \
            at += 2;                                                                               \
            if (size > length - at + slack)                                                        \
                break;                                                                             \
            total += size;                                                                         \
            at += size;                                                                            \
        }                                                                                          \
        return total;                                                                              \
    }
WALK(goes, 0)
WALK(stays, 1)

/* { dg-final { scan-tree-dump-not {assert_goes \(} optimized } } */
/* { dg-final { scan-tree-dump {assert_stays \(} optimized } } */
