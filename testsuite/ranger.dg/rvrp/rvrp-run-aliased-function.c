/* A local function may be called by another name, with arguments that its own calls never pass. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
static __attribute__((noinline)) int is_large(int x)
{
    return x > 15;
}

static int other_name(int x) __attribute__((alias("is_large")));
int (*volatile pointer)(int) = other_name;
volatile int input = 70;

int main(void)
{
    return is_large(input & 15) || !pointer(input);
}
