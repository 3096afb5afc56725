/* A call that is handed the frame's address does not become a tail call through its result. */
/* { dg-do compile { target gcc<14 x86_64-*-* } } */
/* { dg-options "-O2" } */
static __attribute__((noinline)) int is_set(const char *frame)
{
    return *frame > 3;
}

int inspect(void)
{
    return is_set(__builtin_frame_address(0)) != 0;
}

/* { dg-final { scan-assembler-not {jmp\s+is_set} } } */
