/* Random loops and nests with checks, as scripts (see script.h), and arguments to run them on. */
#ifndef RANGER_GENERATE_LOOPS_H
#define RANGER_GENERATE_LOOPS_H

#include "testsuite/unit/host.h"

enum { LOOP_SCRIPT_SIZE = 16384, LOOP_ARGUMENTS = 8 };

void generate_loop_script(uint64_t *seed, char text[LOOP_SCRIPT_SIZE]);
/* Small values, values near each other, and values near the limits of the parameters' types. */
void generate_loop_arguments(uint64_t *seed, const host_function *function,
                             num arguments[LOOP_ARGUMENTS]);

#endif
