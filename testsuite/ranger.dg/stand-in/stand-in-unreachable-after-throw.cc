/* A promise says nothing of a run that an exception ends before it. */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-O2 -fnon-call-exceptions" } */
#include <csignal>

int sixteenths;

__attribute__((noipa)) int fetch(int a, volatile int *place)
{
    int triple = a * 3;
    sixteenths = triple / 16;
    int value = *place;
    if (unsigned(triple) > 10)
        __builtin_unreachable();
    return value;
}

int main()
{
    std::signal(SIGSEGV, [](int) { throw 1; });
    try {
        fetch(100, nullptr);
    } catch (int) {
        return sixteenths != 18;
    }
    return 1;
}
