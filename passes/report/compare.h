/* The `compare` argument: counts where GCC's own Ranger knows more, the same, or less. */
#ifndef RANGER_COMPARE_H
#define RANGER_COMPARE_H

#include "passes/pass.h"

struct ranger;

/* Compares every definition and every use in the function. */
void compare_function(const pass_context *pass, struct ranger *engine);
/* Prints the counts of the whole compilation. */
void compare_report(FILE *out, const session *unit);

#endif
