/* A `bool` in a union is 0 or 1 only while it is the live member.  GCC may move its load out of a
   loop, and so from behind the test of that, and then combine the byte with other flags by `|`. */
#include "plugin/remedies/flags.h"

#include "plugin/compat.h"

namespace
{

struct noted_flag {
    unsigned version, depth;
};

auto_vec<noted_flag> noted;

/* Null unless NAME is a flag whose bits are taken from memory or from another type. */
gassign *raw_definition(tree name)
{
    gassign *definition = name ? safe_dyn_cast<gassign *>(SSA_NAME_DEF_STMT(name)) : nullptr;
    if (!definition || !gimple_bb(definition) || !INTEGRAL_TYPE_P(TREE_TYPE(name)) ||
        TYPE_PRECISION(TREE_TYPE(name)) != 1 || !gimple_assign_single_p(definition))
        return nullptr;
    tree source = gimple_assign_rhs1(definition);
    return REFERENCE_CLASS_P(source) && TREE_CODE(source) != BIT_FIELD_REF &&
                   !(TREE_CODE(source) == COMPONENT_REF &&
                     DECL_BIT_FIELD_TYPE(TREE_OPERAND(source, 1))) &&
                   TREE_CODE(source) != REALPART_EXPR && TREE_CODE(source) != IMAGPART_EXPR
               ? definition
               : nullptr;
}

void truncate(gassign *definition)
{
    tree source = gimple_assign_rhs1(definition);
    tree whole = build_nonstandard_integer_type(tree_to_uhwi(TYPE_SIZE(TREE_TYPE(source))), true);
    if (TREE_CODE(source) == VIEW_CONVERT_EXPR)
        source = TREE_OPERAND(source, 0);
    gassign *read =
        gimple_build_assign(make_ssa_name(whole), build1(VIEW_CONVERT_EXPR, whole, source));
    gimple_set_location(read, gimple_location(definition));
    gimple_set_vuse(read, gimple_vuse(definition));
    gimple_stmt_iterator at = gsi_for_stmt(definition);
    gsi_insert_before(&at, read, GSI_SAME_STMT);
    gimple_assign_set_rhs_with_ops(&at, NOP_EXPR, gimple_assign_lhs(read));
    update_stmt(gsi_stmt(at));
}

} // namespace

void note_conditional_flags(function *fun)
{
    noted.truncate(0);
    if (number_of_loops(fun) <= 1)
        return;
    unsigned version;
    tree name;
    FOR_EACH_SSA_NAME (version, name, fun) {
        const gassign *definition = raw_definition(name);
        const class loop *home = definition ? gimple_bb(definition)->loop_father : nullptr;
        if (home && loop_outer(home) &&
            (home->header != gimple_bb(definition) || loop_depth(home) > 1))
            noted.safe_push({version, loop_depth(home)});
    }
}

void truncate_hoisted_flags(function *fun)
{
    for (const noted_flag &each : noted) {
        gassign *definition = raw_definition((*SSANAMES(fun))[each.version]);
        if (definition && loop_depth(gimple_bb(definition)->loop_father) < each.depth)
            truncate(definition);
    }
}
