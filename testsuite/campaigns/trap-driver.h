/* What trap-driver.c offers to the cases, and to value-search.c. */
#ifndef RANGER_TRAP_DRIVER_H
#define RANGER_TRAP_DRIVER_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { ENDS_DONE, ENDS_IN_TRAP, ENDS_IN_CRASH, ENDS_IN_TIMEOUT, ENDS_AS_TOO_LONG } ending;

typedef struct outcome {
    ending how;
    /* An overflow was reported, and the step went on. */
    bool has_reported;
} outcome;

void out(long value);
/* Calls STEP without printing its reports.  However it ends, the run goes on. */
outcome attempt(void (*step)(void));
/* A number below COUNT. */
unsigned draw(uint64_t *state, unsigned count);

#endif
