#include "testsuite/unit/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MESSAGES_PER_TEST = 5 };

static const char *running;
static unsigned failed_checks, passed_tests, failed_tests;

void check_begin(const char *name)
{
    running = name;
    failed_checks = 0;
}

void check_end(void)
{
    if (failed_checks)
        failed_tests++;
    else
        passed_tests++;
}

bool check_failed(const char *file, int line, const char *format, ...)
{
    if (failed_checks++ < MESSAGES_PER_TEST) {
        va_list arguments;
        va_start(arguments, format);
        printf("FAIL: %s: %s:%d: ", running, file, line);
        vprintf(format, arguments);
        putchar('\n');
        va_end(arguments);
    }
    return false;
}

bool check_has_failed(void)
{
    return failed_checks > 0;
}

int check_summary(void)
{
    printf("%u passed, %u failed\n", passed_tests, failed_tests);
    return failed_tests ? EXIT_FAILURE : EXIT_SUCCESS;
}

unsigned check_scale(void)
{
    const char *text = getenv("RANGER_TEST_SCALE");
    unsigned long scale = text ? strtoul(text, NULL, 10) : 1;
    return scale ? (unsigned)scale : 1;
}

uint64_t random_next(uint64_t *seed)
{
    /* Only the high halves of a linear congruential generator are worth using. */
    uint64_t result = 0;
    for (int half = 0; half < 2; half++) {
        *seed = *seed * UINT64_C(6364136223846793005) + 1;
        result = result << 32 | (uint32_t)(*seed >> 32 ^ *seed >> 47);
    }
    return result;
}

unsigned random_below(uint64_t *seed, unsigned limit)
{
    return (unsigned)(random_next(seed) % limit);
}
