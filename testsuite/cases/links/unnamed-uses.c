/* In one partition, an `asm` of another file and a call that GCC makes up reach symbols that the
   link has made local. */
/* flags: -O2 -fno-builtin -fno-tree-loop-distribute-patterns */
/* link: -flto-partition=one */
#include "case.h"

#if FILE == 1
int level;

KEPT int is_high(void)
{
    return level > 15;
}

KEPT void *memcpy(void *to, const void *from, __SIZE_TYPE__ size)
{
    for (__SIZE_TYPE__ i = 0; i < size; i++)
        ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}
#else
extern int level, is_high(void);
void *memcpy(void *to, const void *from, __SIZE_TYPE__ size);

struct {
    char bytes[100000];
} first, second;

static KEPT int short_length(void)
{
    return opaque(1) & 1;
}

int main(void)
{
    level = opaque(1) & 15;
    CHECK(!is_high());
#ifdef __x86_64__
    __asm__ volatile("movl $99, level(%%rip)" ::: "memory");
    CHECK(is_high());
#endif
    memcpy(first.bytes + opaque(99999), "x", short_length());
    second = first;
    CHECK(second.bytes[opaque(99999)] == 'x');
    return 0;
}
#endif
