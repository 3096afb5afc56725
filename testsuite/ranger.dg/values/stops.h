/* Tells whether a call traps, and gives memory that ends at unmapped pages. */
#include <limits.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define KERNEL __attribute__((noipa))
/* Code that is not under test. */
#define HARNESS __attribute__((optimize("O0")))

/* A multiple of any page size. */
enum { MAPPED_BYTES = 1 << 16, MAPPED_INTS = MAPPED_BYTES / sizeof(int) };

static sigjmp_buf stopped;

HARNESS static void on_trap(int number)
{
    siglongjmp(stopped, 1);
}

#define STOPS(call) (sigsetjmp(stopped, 0) ? 1 : ((void)(call), 0))
#define EXPECT(test) ((test) ? (void)0 : (printf("line %d fails\n", __LINE__), exit(1)))

/* Returns MAPPED_BYTES of zeros. */
HARNESS static void *set_up(void)
{
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = on_trap;
    action.sa_flags = SA_NODEFER;
    sigaction(SIGILL, &action, NULL);
    sigaction(SIGTRAP, &action, NULL);
    sigaction(SIGABRT, &action, NULL);
    char *all = (char *)mmap(NULL, 3 * MAPPED_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(all != MAP_FAILED && !mprotect(all + MAPPED_BYTES, MAPPED_BYTES, PROT_READ | PROT_WRITE));
    return all + MAPPED_BYTES;
}
