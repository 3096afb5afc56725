/* What the unit tests share: named tests, checks, and seeded random numbers. */
#ifndef RANGER_CHECK_H
#define RANGER_CHECK_H

#include <stdbool.h>
#include <stdint.h>

/* Fails the running test unless CONDITION holds, with a message in printf's form.  Yields
   CONDITION, so that the caller can print more. */
#define CHECK(condition, ...) ((condition) ? true : check_failed(__FILE__, __LINE__, __VA_ARGS__))
#define RUN(test) (check_begin(#test), test(), check_end())

void check_begin(const char *name);
void check_end(void);
bool check_failed(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Whether the running test has failed, so that a long loop can stop. */
bool check_has_failed(void);
/* Prints the totals and returns the exit status. */
int check_summary(void);
/* RANGER_TEST_SCALE: how many times the usual effort to spend. */
unsigned check_scale(void);

uint64_t random_next(uint64_t *seed);
unsigned random_below(uint64_t *seed, unsigned limit);

#endif
