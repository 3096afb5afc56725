/* A function's control flow in Graphviz's language, with the ranges on its edges. */
#ifndef RANGER_GRAPH_H
#define RANGER_GRAPH_H

#include "cache/ranger.h"

/* Where one function is drawn.  OUT is inside a digraph, in which NUMBER is unique to the
   function. */
typedef struct graph_sheet {
    FILE *out;
    const char *title;
    unsigned number;
} graph_sheet;

/* Call after a walk with ranger_enter and ranger_leave: it shows their DEAD marks. */
void graph_function(const graph_sheet *sheet, ir_function *function, ranger *engine);

#endif
