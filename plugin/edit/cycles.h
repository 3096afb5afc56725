/* What GCC has recorded about a function's loops and irreducible regions, and must forget before an
   edit reshapes them. */
#ifndef RANGER_CYCLES_H
#define RANGER_CYCLES_H

#include "plugin/read/view.h"

inline bool is_header(basic_block block)
{
    return block->loop_father->header == block;
}

/* Drops the `restrict` of inlined functions, except that of KEPT_CLIQUE. */
void forget_restrict_in(basic_block block, unsigned kept_clique);

/* FUNCTION has been ordered. */
void forget_cycles_before_copying(const ir_function *function, const vec<basic_block> &originals);
void forget_cycles_before_removing_edges(const ir_function *function);

#endif
