/* An access that throws skips the stores after it, and follows the stores before it. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -fnon-call-exceptions" } */
/* { dg-verify } */
#include <csignal>
#include <cstdlib>

static void throw_fault(int)
{
    throw 1;
}

static __attribute__((noipa)) int before_store(int *p, int *state)
{
    *state = 1;
    try {
        *p = 5;
        *state = 9;
    } catch (int) {
    }
    return *state > 5;
}

static volatile int rounds;

static __attribute__((noipa)) void fill(char *out, const long *size, long count)
{
    for (long i = 0; i < count; i++) {
        rounds = rounds + 1;
        if (i >= *size)
            __builtin_trap();
        out[i] = 1;
    }
}

int main()
{
    struct sigaction action = {};
    action.sa_handler = throw_fault;
    action.sa_flags = SA_NODEFER;
    sigaction(SIGSEGV, &action, nullptr);
    int state = 0;
    if (before_store(nullptr, &state))
        abort();
    char out[40];
    try {
        fill(out, nullptr, sizeof out);
    } catch (int) {
        return rounds != 1;
    }
    abort();
}
