/* Without padding, one of two functions that are a single byte long has an odd address. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-Os -fno-ipa-icf -fcf-protection=none -fno-toplevel-reorder" } */
/* { dg-verify } */
typedef __UINTPTR_TYPE__ word;

void first(void) {}
void second(void) {}

static __attribute__((noinline)) void *address(int which)
{
    return which ? first : second;
}

__attribute__((noipa)) word opaque(void *pointer)
{
    return (word)pointer;
}

int main(void)
{
    for (volatile int which = 0; which < 2; which++)
        if (((word)address(which) & 1) != (opaque(address(which)) & 1))
            __builtin_abort();
    return 0;
}
