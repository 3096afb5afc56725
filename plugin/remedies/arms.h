/* The tests of a function, and the blocks that they lead to. */
#ifndef RANGER_REMEDIES_ARMS_H
#define RANGER_REMEDIES_ARMS_H

#include "plugin/bridge.h"

/* Null unless BLOCK ends in a test. */
inline gcond *test_of(basic_block block)
{
    return EDGE_COUNT(block->succs) == 2 ? safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block)))
                                         : nullptr;
}

/* Calls VISIT with each test's edge into a block, and with its other edge. */
template <typename Visit> void for_each_arm(function *fun, Visit visit)
{
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        if (!test_of(block))
            continue;
        visit(EDGE_SUCC(block, 0), EDGE_SUCC(block, 1));
        visit(EDGE_SUCC(block, 1), EDGE_SUCC(block, 0));
    }
}

inline basic_block past_empty_block(basic_block block)
{
    return single_succ_p(block) && empty_block_p(block) ? single_succ(block) : block;
}

#endif
