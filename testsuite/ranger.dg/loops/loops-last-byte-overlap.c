/* The loop's last store hits the first byte of the size that its check then reads. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -fopt-info" } */
/* { dg-prune-output "optimized: " } */
/* { dg-expect-trap } */
__attribute__((noipa)) void clear(char *bytes, long count, const long *size)
{
    for (long i = 0; i < count; i++) {
        bytes[i] = 0;
        if (i >= *size)
            __builtin_trap();
    }
}

int main(void)
{
    static struct {
        char bytes[96];
        long size;
    } buffer = {.size = 97};
    clear((char *)&buffer, 97, &buffer.size);
    return 0;
}

/* { dg-final { scan-messages "loop versioned" } } */
