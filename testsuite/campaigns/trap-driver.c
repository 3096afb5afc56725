/* Runs a batch of generated cases (traps.py) on many inputs, and prints one line for each run: what
   it put out, which checks it failed, how it ended, and which copy of a loop it was last in.

   It stands in for the sanitizer's library, which would report each place only once. */
#define _DEFAULT_SOURCE
#include "trap-driver.h"

#include <fenv.h>
#include <limits.h>
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __SSE2__
#include <pmmintrin.h>
#endif

/* An index may stray this far into the padding around the cases' arrays. */
enum { RUNS = 24, MAX_EVENTS = 120, PADDING = 8, SECONDS = 20 };

typedef void trap_case(int x, int y, int n, long wide);
extern trap_case *const cases[];
void reset(void);
long checksum(void);
/* Set by the cases' MARK or MARK_COPY. */
unsigned last_copy;

static sigjmp_buf run_end;
static unsigned events;

static sigjmp_buf attempt_end;
static outcome attempted;
static bool is_attempting;

static _Noreturn void end_run(ending how)
{
    static const char *const words[] = {
        [ENDS_DONE] = "done",          [ENDS_IN_TRAP] = "trap",     [ENDS_IN_CRASH] = "crash",
        [ENDS_IN_TIMEOUT] = "timeout", [ENDS_AS_TOO_LONG] = "long",
    };
    if (is_attempting && how != ENDS_IN_TIMEOUT) {
        attempted.how = how;
        siglongjmp(attempt_end, 1);
    }
    is_attempting = false;
    printf(" %s", words[how]);
    siglongjmp(run_end, 1);
}

outcome attempt(void (*step)(void))
{
    attempted = (outcome){ENDS_DONE, false};
    is_attempting = true;
    if (!sigsetjmp(attempt_end, 0))
        step();
    is_attempting = false;
    return attempted;
}

static void count_event(void)
{
    if (++events == MAX_EVENTS)
        end_run(ENDS_AS_TOO_LONG);
}

void out(long value)
{
    printf(" %ld", value);
    count_event();
}

_Noreturn void panic(void)
{
    out(checksum());
    end_run(ENDS_IN_TRAP);
}

_Noreturn void panic_at(long index)
{
    out(index);
    panic();
}

/* It holds until the case's process ends. */
void set_environment(int rounding, int flush_results, int flush_operands)
{
    static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    fesetround(modes[rounding]);
#ifdef __SSE2__
    _MM_SET_FLUSH_ZERO_MODE(flush_results ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
    _MM_SET_DENORMALS_ZERO_MODE(flush_operands ? _MM_DENORMALS_ZERO_ON : _MM_DENORMALS_ZERO_OFF);
#else
    (void)flush_results;
    (void)flush_operands;
#endif
}

static void on_signal(int number)
{
    end_run(number == SIGILL || number == SIGTRAP || number == SIGABRT ? ENDS_IN_TRAP
            : number == SIGALRM                                        ? ENDS_IN_TIMEOUT
                                                                       : ENDS_IN_CRASH);
}

typedef struct site {
    const char *file;
    uint32_t line, column;
} site;

static void report(const char *kind, const site *where, int goes_on)
{
    if (is_attempting) {
        /* The arrays of such a step have no padding. */
        goes_on = goes_on && strstr(kind, "_overflow");
        attempted.has_reported |= goes_on;
    } else {
        printf(" %s@%u:%u", kind, where->line, where->column);
        count_event();
    }
    if (!goes_on)
        end_run(ENDS_IN_TRAP);
}

/* A run goes on only where what happens next is defined, or is sure to be harmless. */
#define HANDLERS(name, goes_on)                                                                    \
    void __ubsan_handle_##name(const site *where, uintptr_t value)                                 \
    {                                                                                              \
        (void)value;                                                                               \
        report(#name, where, goes_on);                                                             \
    }                                                                                              \
    void __ubsan_handle_##name##_abort(const site *where)                                          \
    {                                                                                              \
        report(#name, where, 0);                                                                   \
    }

/* NOLINTBEGIN(bugprone-reserved-identifier) */
HANDLERS(add_overflow, 1)
HANDLERS(sub_overflow, 1)
HANDLERS(mul_overflow, 1)
HANDLERS(negate_overflow, 1)
HANDLERS(out_of_bounds, value < 2 * (uintptr_t)PADDING)
HANDLERS(divrem_overflow, 0)
HANDLERS(shift_out_of_bounds, 0)
HANDLERS(vla_bound_not_positive, 0)
HANDLERS(float_cast_overflow, 0)
HANDLERS(type_mismatch_v1, 0)
HANDLERS(pointer_overflow, 0)

_Noreturn void __chk_fail(void)
{
    end_run(ENDS_IN_TRAP);
}

/* These replace std::__glibcxx_assert_fail and std::__throw_out_of_range_fmt. */
_Noreturn void _ZSt21__glibcxx_assert_failPKciS0_S0_(const char *file, int line)
{
    (void)file;
    panic_at(line);
}

_Noreturn void _ZSt24__throw_out_of_range_fmtPKcz(const char *format, size_t index)
{
    (void)format;
    panic_at((long)index);
}
/* NOLINTEND(bugprone-reserved-identifier) */

unsigned draw(uint64_t *state, unsigned count)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (unsigned)(*state >> 33) % count;
}

/* Mostly small, and otherwise near a value at which some check starts to fail. */
static int draw_int(uint64_t *state)
{
    static const int edges[] = {INT_MAX - 2, INT_MIN + 2, 31, 255, 46340, 1 << 16, 1 << 30};
    if (draw(state, 3))
        return (int)draw(state, 20) - 2;
    return edges[draw(state, sizeof edges / sizeof *edges)] + (int)draw(state, 5) - 2;
}

static void run_case(unsigned number)
{
    static const int endings[] = {SIGILL, SIGTRAP, SIGABRT, SIGFPE, SIGSEGV, SIGBUS, SIGALRM};
    static uint64_t state;
    static unsigned run;
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_NODEFER};
    for (unsigned i = 0; i < sizeof endings / sizeof *endings; i++)
        sigaction(endings[i], &action, NULL);
    for (state = number, run = 0; run < RUNS; run++) {
        if (!sigsetjmp(run_end, 0)) {
            int x = draw_int(&state), y = draw_int(&state), n = (int)draw(&state, 19) - 1;
            long wide = draw(&state, 4) ? draw_int(&state) : LONG_MAX - draw(&state, 4);
            printf("%u (%d, %d, %d, %ld):", number, x, y, n, wide);
            events = last_copy = 0;
            alarm(SECONDS);
            reset();
            cases[number](x, y, n, wide);
            end_run(ENDS_DONE);
        }
        printf(" #%u\n", last_copy);
    }
}

int main(void)
{
    /* A process for each, so that a case that writes astray spoils no other. */
    for (unsigned number = 0; cases[number]; number++) {
        pid_t child = fork();
        if (child == 0) {
            run_case(number);
            exit(0);
        }
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0) {
            perror("running a case");
            return 1;
        }
        if (status) {
            printf("\n%u (all): killed\n", number);
            fflush(stdout);
        }
    }
    return 0;
}
