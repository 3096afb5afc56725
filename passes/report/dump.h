/* The ranger's knowledge of a function as text, block by block. */
#ifndef RANGER_DUMP_H
#define RANGER_DUMP_H

#include "cache/ranger.h"

void dump_function(FILE *out, ir_function *function, ranger *engine);
const char *dump_edge_label(const ir_edge *edge);
/* What EDGE, out of a branch or a switch, implies: one fact to a line, each after LEAD. */
void dump_edge(FILE *out, ranger *engine, ir_edge *edge, const char *lead);
/* These two end the line, with the type of VALUE. */
void dump_range(FILE *out, const ir_node *value, range values);
void dump_name_and_range(FILE *out, const ir_node *name, const char *separator, range values);

#endif
