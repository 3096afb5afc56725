/* The call with which GCC clears a structure reaches the file's own static memset. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -fno-builtin" } */
#define KEPT __attribute__((noinline))

struct block {
    char bytes[100000];
} block;
volatile unsigned two = 2, was_long;
void *volatile result;
static unsigned small;

__attribute__((noipa)) void set_small(void)
{
    small = two & 7;
}

static KEPT void *memset(void *to, int byte, __SIZE_TYPE__ size)
{
    for (__SIZE_TYPE__ i = 0; i < size; i++)
        ((volatile char *)to)[i] = byte;
    if (size > 7)
        was_long = 1;
    return to;
}

__attribute__((noipa)) void clear(struct block *whole)
{
    *whole = (struct block){0};
}

int main(void)
{
    set_small();
    result = memset(block.bytes + two, two, small);
    clear(&block);
    if (!was_long)
        __builtin_abort();
    return 0;
}
