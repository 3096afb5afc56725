/* Builds and finds keepers, the empty `asm` statements that use a value; see keepers.h. */
#include "plugin/edit/keepers.h"

#include "plugin/edit/emit.h"

#include "gimplify.h"

namespace
{

/* Tells our keepers from the programmer's, even after inlining and LTO. */
const char KEEPER_NAME[] = "ranger_kept";

/* A statement that needs VALUE and does nothing. */
gasm *build_keeper(tree value)
{
    /* A vector fits no general register, and a constant vector is no immediate operand. */
    const char *place = VECTOR_TYPE_P(TREE_TYPE(value)) ? "X" : "g";
    tree constraint = build_tree_list(build_string(sizeof KEEPER_NAME, KEEPER_NAME),
                                      build_string(strlen(place) + 1, place));
    vec<tree, va_gc> *inputs = nullptr;
    vec_safe_push(inputs, build_tree_list(constraint, value));
    gasm *keeper = gimple_build_asm_vec("", inputs, nullptr, nullptr, nullptr);
    gimple_asm_set_volatile(keeper, true);
    return keeper;
}

} // namespace

bool is_keeper(const gimple *statement)
{
    const gasm *code = dyn_cast<const gasm *>(statement);
    if (!code || gimple_asm_ninputs(code) != 1)
        return false;
    tree name = TREE_PURPOSE(TREE_PURPOSE(gimple_asm_input_op(code, 0)));
    return name && TREE_CODE(name) == STRING_CST && !strcmp(TREE_STRING_POINTER(name), KEEPER_NAME);
}

void keep_result(gimple *statement)
{
    tree result = gimple_get_lhs(statement);
    if (stmt_ends_bb_p(statement))
        return;
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    gasm *keeper = build_keeper(unshare_expr(result));
    gimple_set_location(keeper, gimple_location(statement));
    gimple_set_vuse(keeper, gimple_vdef(statement));
    gsi_insert_after(&at, keeper, GSI_SAME_STMT);
}

void shield(ir_node *name)
{
    gimple *statement = gcc_statement(name);
    /* Only -ftrapv needs this.  A sanitizer's check is a call, which GCC folds only if it cannot
       fail. */
    if (!is_gimple_assign(statement))
        return;
    const unsigned which = TREE_CODE(gimple_assign_rhs1(statement)) == SSA_NAME ? 1 : 2;
    /* Arithmetic wider than two registers does not trap, even under -ftrapv. */
    if (which >= gimple_num_ops(statement) || name->op.overflow != OVERFLOW_TRAPS)
        return;
    emitter out(emitter::FOR_PROGRAM, gimple_location(statement));
    gimple_set_op(statement, which, out.disguise(gimple_op(statement, which)));
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    gsi_insert_seq_before(&at, out.code, GSI_SAME_STMT);
    update_stmt(statement);
}

void list_keepers(tree name, vec<gimple *> *keepers)
{
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, name)
        if (is_keeper(USE_STMT(use)))
            keepers->safe_push(USE_STMT(use));
}

bool is_kept(tree name)
{
    auto_vec<gimple *, 2> keepers;
    list_keepers(name, &keepers);
    return !keepers.is_empty();
}
