/* `verify` asserts the checks of a lane.  Here a second mapping changes what has been scanned, and
   the check itself would only report. */
/* { dg-do run { target x86_64-*-* lp64 } } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fplugin-arg-ranger-verify" } */
/* { dg-expect-trap } */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { N = 500, BYTES = 4096 };

void __ubsan_handle_add_overflow(void *place, void *a, void *b) {}
void __ubsan_handle_mul_overflow(void *place, void *a, void *b) {}

__attribute__((noipa)) void filter(const int *in, int *out, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = 3 * in[i] + 5 * in[i + 1];
}

int main(void)
{
    FILE *file = tmpfile();
    if (!file || ftruncate(fileno(file), BYTES))
        return 1;
    int *in = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
    int *same = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
    in[0] = 1 << 20;
    filter(in, same + 2, N);
    return 0;
}
