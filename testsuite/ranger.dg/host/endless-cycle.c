/* What follows a loop does not run before it, as the loop may go on until a signal comes. */
/* { dg-do run } */
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

#define OPAQUE static __attribute__((noipa))
static sigjmp_buf timeout;
static volatile int is_ready;
unsigned share, latest;

OPAQUE void divide_when_ready(unsigned total, unsigned parts)
{
    do {
        if (parts)
            share = total / parts;
    } while (!is_ready);
    latest = total / parts;
}

OPAQUE void load_when_ready(const unsigned long *source)
{
    do {
        if (source)
            share = *source;
    } while (!is_ready);
    latest = *source;
}

OPAQUE void divide_after_tangle(unsigned total, unsigned parts)
{
    if (parts)
        share = total / parts;
    if (total & 1)
        goto second;
    while (!is_ready) {
        latest++;
    second:
        if (is_ready > 1)
            break;
    }
    latest = total / parts;
}

static void give_up(int number)
{
    siglongjmp(timeout, number);
}

static void start_timer(void)
{
    signal(SIGALRM, give_up);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 20000}, 0);
}

int main(void)
{
    if (!sigsetjmp(timeout, 1))
        start_timer(), divide_when_ready(7, 0);
    if (!sigsetjmp(timeout, 1))
        start_timer(), load_when_ready(0);
    if (!sigsetjmp(timeout, 1))
        start_timer(), divide_after_tangle(7, 0);
    return 0;
}
