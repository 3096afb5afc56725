#include "plugin/remedies/merging.h"

#include "plugin/read/places.h"
#include "plugin/read/program.h"

#include "context.h"
#include "tree-dfa.h"

namespace
{

/* No source can spell it. */
const char mark_name[] = "ranger facts";

/* Equal bodies number their names differently, so a name counts by its place in the body. */
class fact_hasher
{
  public:
    explicit fact_hasher(function *body);

    inchash::hash state;

  private:
    void add_name(tree name);
    void add_block(basic_block block);

    function *const body;
    unsigned place = 0;
};

void fact_hasher::add_name(tree name)
{
    place++;
    if (!name || TREE_CODE(name) != SSA_NAME)
        return;
    if (POINTER_TYPE_P(TREE_TYPE(name))) {
        const ptr_info_def *known = SSA_NAME_PTR_INFO(name);
        if (!known || (known->pt.null && !known->align))
            return;
        for (unsigned part : {place, unsigned(known->pt.null), known->align, known->misalign})
            state.add_int(part);
    } else if (SSA_NAME_RANGE_INFO(name)) {
        state.add_int(place);
        hash_stored_range(name, body, state);
    }
}

void fact_hasher::add_block(basic_block block)
{
    const class loop *around = block->loop_father;
    if (around && around->header == block && around->any_upper_bound) {
        state.add_int(place);
        state.add_wide_int(around->nb_iterations_upper_bound);
    }
    for (gphi_iterator at = gsi_start_nonvirtual_phis(block); !gsi_end_p(at);
         gsi_next_nonvirtual_phi(&at))
        add_name(gimple_phi_result(at.phi()));
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        ssa_op_iter results;
        tree name;
        FOR_EACH_SSA_TREE_OPERAND (name, gsi_stmt(at), results, SSA_OP_DEF)
            add_name(name);
    }
}

fact_hasher::fact_hasher(function *body) : body(body)
{
    for (tree parameter = DECL_ARGUMENTS(body->decl); parameter; parameter = DECL_CHAIN(parameter))
        add_name(ssa_default_def(body, parameter));
    basic_block block;
    FOR_EACH_BB_FN (block, body)
        add_block(block);
    hash_result_range(body->decl, state);
}

class pass_mark_functions : public simple_ipa_opt_pass
{
  public:
    explicit pass_mark_functions(const compilation *unit)
        : simple_ipa_opt_pass(pass_data_for(SIMPLE_IPA_PASS, "*ranger-mark"), g), unit(unit)
    {
    }

    bool gate(function *) final
    {
        return !unit->is_disabled[PASS_RVRP] && !seen_error();
    }

    unsigned execute(function *) final
    {
        const timed_item timed("ranger-mark");
        cgraph_node *node;
        FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
            if (!body_of(node) || !opt_for_fn(node->decl, flag_ipa_icf_functions))
                continue;
            const hashval_t facts = fact_hasher(body_of(node)).state.end();
            /* With no facts it may still be merged with a function built without the plugin. */
            if (facts == inchash::hash().end())
                continue;
            tree value = build_tree_list(NULL_TREE, build_int_cstu(unsigned_type_node, facts));
            DECL_ATTRIBUTES(node->decl) =
                tree_cons(get_identifier(mark_name), value, DECL_ATTRIBUTES(node->decl));
        }
        return 0;
    }

  private:
    const compilation *const unit;
};

/* The marks would show in every later dump. */
class pass_unmark_functions : public ipa_opt_pass_d
{
  public:
    pass_unmark_functions()
        : ipa_opt_pass_d(pass_data_for(IPA_PASS, "*ranger-unmark"), g, nullptr, nullptr, nullptr,
                         nullptr, nullptr, nullptr, 0, nullptr, nullptr)
    {
    }

    unsigned execute(function *) final
    {
        cgraph_node *node;
        FOR_EACH_FUNCTION (node)
            DECL_ATTRIBUTES(node->decl) = remove_attribute(mark_name, DECL_ATTRIBUTES(node->decl));
        return 0;
    }
};

} // namespace

void register_function_marks(const char *plugin_name, compilation *unit)
{
    /* By then every body has been optimised and split, and none has been summed up. */
    register_at(plugin_name, new pass_mark_functions(unit), "tmipa", 1, PASS_POS_INSERT_BEFORE);
    register_at(plugin_name, new pass_unmark_functions, "icf", 1, PASS_POS_INSERT_AFTER);
}

void forget_merged_functions(session *unit)
{
    const call_summary nothing = {};
    cgraph_node *node;
    FOR_EACH_DEFINED_FUNCTION (node)
        if (node->icf_merged)
            unit_set_summary(&unit->facts, slot_of_decl(node->decl), &nothing);
}
