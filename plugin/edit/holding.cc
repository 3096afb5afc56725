#include "plugin/edit/holding.h"

#include "plugin/edit/keepers.h"
#include "plugin/read/checks.h"
#include "plugin/read/program.h"
#include "plugin/read/survey.h"

#include "cgraph.h"
#include "context.h"
#include "varasm.h"

namespace
{

/* Joins between a call and the return of its result. */
enum { TAIL_DEPTH = 2 };

/* By DECL_UID: the functions that have no side effects as they were written, and those whose early
   passes left nothing to hold. */
hash_set<int_hash<unsigned, UINT_MAX>> pure_as_written, without_checks;

/* A part or a clone of a function has no more effects or checks than the function. */
bool is_among(hash_set<int_hash<unsigned, UINT_MAX>> &functions, tree callee)
{
    return (DECL_COMDAT(callee) || decl_binds_to_current_def_p(callee)) &&
           (functions.contains(DECL_UID(callee)) ||
            functions.contains(DECL_UID(DECL_ORIGIN(callee))));
}

bool has_effect_as_written(gimple *statement)
{
    if (gimple_has_side_effects(statement) && !gimple_clobber_p(statement))
        return true;
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    if (callee && DECL_INITIAL(callee) && !is_among(pure_as_written, callee))
        return true;
    return gimple_store_p(statement) &&
           !auto_var_in_fn_p(get_base_address(gimple_get_lhs(statement)), current_function_decl);
}

void note_if_pure(function *fun)
{
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (has_effect_as_written(gsi_stmt(at)))
                return;
    pure_as_written.add(DECL_UID(fun->decl));
}

/* The link step of LTO may yet find that a callee in another file has no side effects. */
bool may_be_deleted(const gcall *call)
{
    return !gimple_has_side_effects(call) || (flag_generate_lto && symtab->state < EXPANSION &&
                                              !TREE_ADDRESSABLE(gimple_call_return_type(call)));
}

bool may_call_check(const gcall *call)
{
    if (!gimple_call_lhs(call) || gimple_call_internal_p(call) || !may_be_deleted(call))
        return false;
    tree callee = gimple_call_fndecl(call);
    if (!callee)
        return true;
    /* The system's libraries were built without our flags. */
    if (fndecl_built_in_p(callee) || (DECL_IN_SYSTEM_HEADER(callee) && !DECL_INITIAL(callee)))
        return false;
    return !is_among(without_checks, callee);
}

bool is_only_returned(tree name)
{
    use_operand_p use;
    gimple *user;
    for (unsigned i = 0; i <= TAIL_DEPTH && single_imm_use(name, &use, &user); i++) {
        if (gimple_code(user) != GIMPLE_PHI)
            return gimple_code(user) == GIMPLE_RETURN;
        name = gimple_phi_result(user);
    }
    return false;
}

bool is_followed_by_return(gimple *call)
{
    gimple_stmt_iterator next = gsi_for_stmt(call);
    gsi_next_nondebug(&next);
    if (gsi_end_p(next) && single_succ_p(gimple_bb(call)))
        next = gsi_start_nondebug_after_labels_bb(single_succ(gimple_bb(call)));
    return !gsi_end_p(next) && gimple_code(gsi_stmt(next)) == GIMPLE_RETURN;
}

/* A keeper would cost a tail call its jump, and a loop the vector variants of its callee. */
bool must_stay_free(gcall *call)
{
    tree result = gimple_call_lhs(call), callee = gimple_call_fndecl(call);
    return gimple_call_must_tail_p(call) ||
           (callee && lookup_attribute("omp declare simd", DECL_ATTRIBUTES(callee))) ||
           (TREE_CODE(result) == SSA_NAME ? is_only_returned(result) : is_followed_by_return(call));
}

/* Removes all keepers, as GCC has folded or moved some of their checks.  With ONLY_NAMES, those of
   results in memory stay.  Returns the TODO flags that this calls for. */
unsigned remove_keepers(function *fun, bool only_names)
{
    /* Under -fnon-call-exceptions GCC takes a keeper to throw, and the inliner gives it an edge. */
    auto_bitmap lost_throw;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at);) {
            if (!is_keeper(gsi_stmt(at)) || (only_names && gimple_vuse(gsi_stmt(at))))
                gsi_next(&at);
            else if (gsi_remove(&at, true))
                bitmap_set_bit(lost_throw, block->index);
        }
    }
    return gimple_purge_all_dead_eh_edges(lost_throw) ? TODO_cleanup_cfg : 0;
}

void list_possible_checks(function *fun, vec<gimple *> *found)
{
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            gimple *statement = gsi_stmt(at);
            const gcall *call = dyn_cast<gcall *>(statement);
            if (checks_overflow(statement) ? gimple_get_lhs(statement) != NULL_TREE
                                           : call && may_call_check(call))
                found->safe_push(statement);
        }
    }
}

enum holding_kind {
    NOTE_IF_PURE,
    HOLD,
    /* Holds only the results that are SSA names.  A keeper of a result in memory would refer to a
       variable, and here the call graph's list of such references must stay as it is. */
    HOLD_NAMES,
    /* While GCC estimates the function's size, as it would count each keeper as an instruction. */
    RELEASE,
    /* While GCC finds out which functions are pure, so that it merges and hoists the same calls as
       without the plugin.  Any other function keeps its keepers: if our edits made it pure, GCC
       would delete the calls whose result is unused. */
    RELEASE_IF_PURE,
};

class pass_hold : public gimple_opt_pass
{
  public:
    pass_hold(holding_kind kind, compilation *unit)
        : gimple_opt_pass(pass_data_for(GIMPLE_PASS, "*ranger-hold"), g), kind(kind), unit(unit)
    {
    }

    bool gate(function *) final
    {
        return flags_check_overflow() && edits_function(unit) && !is_left_to_gcc();
    }

    unsigned execute(function *fun) final
    {
        const timed_item timed("ranger-hold");
        if (kind == NOTE_IF_PURE) {
            note_if_pure(fun);
            return 0;
        }
        auto_vec<gimple *, 64> found;
        const bool only_names = kind == RELEASE || kind == HOLD_NAMES;
        const unsigned todo = remove_keepers(fun, only_names);
        list_possible_checks(fun, &found);
        if (kind == RELEASE_IF_PURE && found.is_empty() && returns_plainly(fun))
            without_checks.add(DECL_UID(fun->decl));
        if (kind == RELEASE || (kind == RELEASE_IF_PURE && is_among(pure_as_written, fun->decl)))
            return todo;
        for (gimple *statement : found)
            if ((!only_names || TREE_CODE(gimple_get_lhs(statement)) == SSA_NAME) &&
                (checks_overflow(statement) || !must_stay_free(as_a<gcall *>(statement))))
                keep_result(statement);
        return todo;
    }

  private:
    const holding_kind kind;
    compilation *const unit;
};

} // namespace

void register_holding(const char *plugin_name, compilation *unit)
{
    const struct {
        holding_kind kind;
        const char *anchor;
        unsigned occurrence;
    } places[] = {
        {NOTE_IF_PURE, "einline", 1},
        {HOLD_NAMES, "einline", 1},
        {HOLD, "ccp", 1},
        {RELEASE_IF_PURE, "local-pure-const", 1},
        {RELEASE, "local-fnsummary", 2},
        /* The keepers of checks that GCC has folded must not stand in the loop passes' way. */
        {HOLD, "ccp", 2},
        {HOLD, "ranger-loops", 1},
        {HOLD, "ranger-values", 1},
    };
    for (const auto &each : places)
        register_undumped(plugin_name, new pass_hold(each.kind, unit), each.anchor, each.occurrence,
                          PASS_POS_INSERT_BEFORE);
    register_undumped(plugin_name, new pass_hold(HOLD_NAMES, unit), "local-fnsummary", 2,
                      PASS_POS_INSERT_AFTER);
}
