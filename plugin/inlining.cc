#include "plugin/inlining.h"

#include "plugin/compat/summaries.h"
#include "plugin/edit/keepers.h"
#include "plugin/read/failures.h"

#include "context.h"
#include "tree-inline.h"

namespace
{

/* In GCC's instructions.  A function that is mostly checks must still look large.  One that is no
   larger than an accessor, without its checks, is taken to be inlined into all its callers. */
const int MAX_DISCOUNT = 36, ACCESSOR_SIZE = 16;

bool only_computes(gimple *statement)
{
    return is_gimple_assign(statement) ? !gimple_has_side_effects(statement)
                                       : gimple_call_builtin_p(statement, BUILT_IN_EXPECT);
}

/* Adds up the statements of the current function that are there only for its assertions. */
class check_scale
{
  public:
    int weigh();

  private:
    void add_with_inputs(gimple *last);

    /* For each name, the uses that are not known to serve a check. */
    hash_map<tree, unsigned> other_uses;
    hash_set<gimple *> failures;
    int size = 0;
};

void check_scale::add_with_inputs(gimple *last)
{
    auto_vec<gimple *, 16> pending;
    pending.quick_push(last);
    while (!pending.is_empty()) {
        gimple *statement = pending.pop();
        size += estimate_num_insns(statement, &eni_size_weights);
        ssa_op_iter uses;
        tree name;
        FOR_EACH_SSA_TREE_OPERAND (name, statement, uses, SSA_OP_USE) {
            if (!only_computes(SSA_NAME_DEF_STMT(name)))
                continue;
            bool is_counted = false;
            unsigned &left = other_uses.get_or_insert(name, &is_counted);
            left = (is_counted ? left : num_imm_uses(name)) - 1;
            if (!left)
                pending.safe_push(SSA_NAME_DEF_STMT(name));
        }
    }
}

/* The call that ends the program if TEST goes one way; or null.  A failure that throws, as that of
   `at` does, is part of what the function means.  So is a test of whether an action has failed. */
gcall *fatal_failure(gcond *test)
{
    tree tested = gimple_cond_lhs(test);
    if (TREE_CODE(tested) == SSA_NAME && gimple_has_side_effects(SSA_NAME_DEF_STMT(tested)))
        return nullptr;
    for (edge way : gimple_bb(test)->succs) {
        gcall *call = const_cast<gcall *>(failure_along(way).call);
        if (call && gimple_call_noreturn_p(call) && !stmt_could_throw_p(cfun, call))
            return call;
    }
    return nullptr;
}

/* Partial inlining moves a failure into a function of its own.  That is so small that GCC
   mostly inlines it again. */
int growth_by_split_part(gcall *failure)
{
    cgraph_node *part = cgraph_node::get(gimple_call_fndecl(failure));
    if (!part || !part->split_part)
        return 0;
    int size = 0;
    for (cgraph_edge *call = part->callees; call; call = call->next_callee)
        if (const ipa_call_summary *summary = ipa_call_summaries->get(call))
            size += summary->call_stmt_size;
    return MAX(size - estimate_num_insns(failure, &eni_size_weights), 0);
}

int check_scale::weigh()
{
    basic_block block;
    FOR_EACH_BB_FN (block, cfun) {
        gcond *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block)));
        gcall *failure = test && size < MAX_DISCOUNT ? fatal_failure(test) : nullptr;
        if (!failure)
            continue;
        if (!failures.add(failure)) {
            add_with_inputs(failure);
            size += growth_by_split_part(failure);
        }
        add_with_inputs(test);
    }
    return size;
}

bool has_summary(cgraph_node *node)
{
    return node && node->has_gimple_body_p() && ipa_fn_summaries->get(node) &&
           DECL_STRUCT_FUNCTION(node->decl) && gimple_in_ssa_p(DECL_STRUCT_FUNCTION(node->decl));
}

/* GCC's table has a size for each condition on the arguments.  All that would remain after inlining
   shrink alike, by SIZE in all if they have that much. */
void shrink_table(cgraph_node *node, int size)
{
    auto &table = ipa_fn_summaries->get(node)->size_time_table;
    const auto remains = [](const size_time_entry &entry) {
        return (entry.exec_predicate & size_condition::not_inlined()) != entry.exec_predicate;
    };
    int64_t total = 0;
    for (const size_time_entry &entry : table)
        total += remains(entry) ? entry.size : 0;
    int64_t cut = MIN(int64_t(size) * ipa_fn_summary::size_scale, total);
    for (size_time_entry &entry : table) {
        if (!remains(entry) || total <= 0)
            continue;
        const int64_t share = cut * entry.size / total;
        total -= entry.size;
        cut -= share;
        entry.size -= int(share);
    }
}

class discounter
{
  public:
    void run();

  private:
    void weigh(cgraph_node *node);
    int own_checks(cgraph_node *node);
    int all_checks(cgraph_node *node);
    void discount_calls(cgraph_node *caller);

    /* The size of each function's own checks, and of those with its accessors' checks. */
    hash_map<cgraph_node *, int> own, all;
};

bool is_in_loop(cgraph_edge *call)
{
    const ipa_call_summary *summary = ipa_call_summaries->get(call);
    return summary && summary->loop_depth && call->maybe_hot_p();
}

void discounter::weigh(cgraph_node *node)
{
    if (!has_noreturn_call(node))
        return;
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    if (const int size = pass_kinds[PASS_CHECKS].is_wanted() ? check_scale().weigh() : 0)
        own.put(node, size);
    pop_cfun();
}

int discounter::own_checks(cgraph_node *node)
{
    const int *size = own.get(node);
    return size ? *size : 0;
}

int discounter::all_checks(cgraph_node *node)
{
    if (const int *known = all.get(node))
        return *known;
    int size = own_checks(node);
    for (cgraph_edge *call = node->callees; call; call = call->next_callee) {
        cgraph_node *callee = call->callee->ultimate_alias_target();
        /* A call in a loop gets a discount of its own. */
        if (own_checks(callee) && !is_in_loop(call) &&
            ipa_size_summaries->get(callee)->self_size - own_checks(callee) <= ACCESSOR_SIZE)
            size += own_checks(callee);
    }
    all.put(node, MIN(size, MAX_DISCOUNT));
    return MIN(size, MAX_DISCOUNT);
}

/* Inlining is expected to save the call statement, so a dearer call means less growth.  The caller
   gives the same amount back, and so looks as it would without the checks, before and after. */
void discounter::discount_calls(cgraph_node *caller)
{
    int total = 0;
    for (cgraph_edge *call = caller->callees; call; call = call->next_callee) {
        cgraph_node *callee = call->callee->ultimate_alias_target();
        if (!has_summary(callee) || !is_in_loop(call))
            continue;
        ipa_call_summaries->get(call)->call_stmt_size += all_checks(callee);
        total += all_checks(callee);
    }
    if (!total)
        return;
    shrink_table(caller, total);
    ipa_update_overall_fn_summary(caller);
}

/* GCC counts each keeper as an instruction, although it is none. */
void discount_keepers(cgraph_node *node)
{
    int count = 0;
    basic_block block;
    FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl))
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            count += is_keeper(gsi_stmt(at));
    if (!count)
        return;
    shrink_table(node, count);
    ipa_update_overall_fn_summary(node);
    ipa_size_summaries->get(node)->self_size = ipa_size_summaries->get(node)->size;
}

void discounter::run()
{
    cgraph_node *node;
    FOR_EACH_DEFINED_FUNCTION (node)
        if (has_summary(node))
            weigh(node);
    if (own.is_empty())
        return;
    FOR_EACH_DEFINED_FUNCTION (node)
        if (has_summary(node))
            discount_calls(node);
}

/* GCC calls an IPA pass's summary hook without an argument. */
const compilation *current_unit;

void discount_checks()
{
    if (!ipa_fn_summaries || seen_error())
        return;
    const timed_item timed("ranger-inlining");
    cgraph_node *node;
    FOR_EACH_DEFINED_FUNCTION (node)
        if (has_summary(node) &&
            (opt_for_fn(node->decl, flag_trapv) || (flag_sanitize & SANITIZE_SI_OVERFLOW)))
            discount_keepers(node);
    /* Left out under `limit`, so that `limit=0` changes no code. */
    if (!current_unit->is_disabled[PASS_CHECKS] && !current_unit->engine.limited)
        discounter().run();
}

/* Runs when GCC has just estimated every size.  With -flto, GCC then streams our figures. */
class pass_discount : public ipa_opt_pass_d
{
  public:
    pass_discount()
        : ipa_opt_pass_d(pass_data_for(IPA_PASS, "*ranger-inlining"), g, discount_checks, nullptr,
                         nullptr, nullptr, nullptr, nullptr, 0, nullptr, nullptr)
    {
    }
};

} // namespace

void register_inlining(const char *plugin_name, compilation *unit)
{
    current_unit = unit;
    register_at(plugin_name, new pass_discount, "fnsummary", 1, PASS_POS_INSERT_AFTER);
}
