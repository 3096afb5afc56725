/* Each function and variable has small values where the link step looks first, and a large one
   from somewhere else. */
/* flags: -O2 */
/* file 3: -fno-lto */
/* file 4: -O0 */
/* file 5: -fno-ipa-vrp */
/* file 6: -fno-strict-aliasing */
#include "case.h"

#define PAIR(name)                                                                                 \
    int name##_level;                                                                              \
    KEPT int name(int x)                                                                           \
    {                                                                                              \
        return (x > 15) + 2 * (name##_level > 15);                                                 \
    }
#define DECLARE(name) extern int name##_level, name(int x)
#define SMALL(name) (name##_level = opaque(1) & 15, CHECK(name(opaque(1) & 15) == 0))
#define LARGE(name) (name##_level = opaque(99), CHECK(name(opaque(99)) == 3))

DECLARE(in_machine_code);
DECLARE(unoptimised);
DECLARE(unshared);
DECLARE(pointed_at);
DECLARE(aliased);
DECLARE(by_alias);
DECLARE(twin);
DECLARE(other_twin);
void from_machine_code(void), from_unoptimised(void), from_unshared(void);
int replaced(void);

#if FILE == 1
PAIR(in_machine_code)
PAIR(unoptimised)
PAIR(unshared)
PAIR(pointed_at)
PAIR(aliased)
extern int by_alias(int x) __attribute__((alias("aliased")));
extern int by_alias_level __attribute__((alias("aliased_level")));

KEPT int twin(int x)
{
    return opaque(x > 15 ? 7 : 1);
}

KEPT int other_twin(int x)
{
    return opaque(x > 15 ? 7 : 1);
}

KEPT __attribute__((weak)) int replaced(void)
{
    return opaque(1) & 1;
}

int both_views[2];

KEPT int first_view(void)
{
    return both_views[0] > 15;
}
#elif FILE == 2
int (*volatile entry)(int) = pointed_at;
int *volatile place = &pointed_at_level;
extern int both_views[2];
int first_view(void);
void fill_other_view(void);

int main(void)
{
    SMALL(in_machine_code), from_machine_code();
    SMALL(unoptimised), from_unoptimised();
    SMALL(unshared), from_unshared();
    SMALL(pointed_at), *place = 99, CHECK(entry(99) == 3);
    SMALL(aliased), LARGE(by_alias);
    CHECK(twin(opaque(1) & 15) == 1 && other_twin(opaque(99) | 64) == 7);
    CHECK(replaced() == 99);
    both_views[0] = opaque(1) & 15;
    CHECK(!first_view());
    fill_other_view();
    CHECK(first_view());
    return 0;
}
#elif FILE == 3
void from_machine_code(void)
{
    LARGE(in_machine_code);
}

int replaced(void)
{
    return 99;
}
#elif FILE == 4
void from_unoptimised(void)
{
    LARGE(unoptimised);
}
#elif FILE == 5
void from_unshared(void)
{
    LARGE(unshared);
}
#else
extern unsigned char both_views[2 * sizeof(int)];

KEPT void fill_other_view(void)
{
    both_views[1] = both_views[2] = opaque(1) & 1;
}
#endif
