#include "plugin/edit/postconditions.h"

#include "plugin/cxx-library.h"
#include "plugin/edit/versioning.h"
#include "plugin/read/failures.h"
#include "plugin/read/survey.h"

#include "cfghooks.h"
#include "cgraph.h"
#include "context.h"
#include "gimplify.h"
#include "tree-dfa.h"
#include "tree-into-ssa.h"
#include "tree-ssa-loop-niter.h"

namespace
{

/* The most calls of accessors that are considered in one function. */
enum { MAX_ACCESSORS = 64 };

/* Marks our calls of __builtin_unreachable.  G++ gives it to that of a missing `return` too. */
const location_t PROMISE_LOCATION = BUILTINS_LOCATION;

using words = std::initializer_list<const char *>;

bool is_any_of(tree name, words choices)
{
    for (const char *word : choices)
        if (is_named(name, word))
            return true;
    return false;
}

bool is_library_class(tree type, words names)
{
    return TREE_CODE(type) == RECORD_TYPE && is_any_of(TYPE_IDENTIFIER(type), names) &&
           TREE_CODE(TYPE_NAME(type)) == TYPE_DECL && is_of_cxx_library(TYPE_NAME(type));
}

/* OBJECT's member NAME, which may lie in a base or in the member `_M_impl`; or null. */
tree member_of(tree object, const char *name)
{
    if (!object || TREE_CODE(TREE_TYPE(object)) != RECORD_TYPE)
        return NULL_TREE;
    for (tree field = TYPE_FIELDS(TREE_TYPE(object)); field; field = DECL_CHAIN(field)) {
        if (TREE_CODE(field) != FIELD_DECL)
            continue;
        tree member = build3(COMPONENT_REF, TREE_TYPE(field), object, field, NULL_TREE);
        if (is_named(DECL_NAME(field), name))
            return member;
        /* The other base of `_M_impl` is the allocator, which may be the user's. */
        const bool may_hold = (!DECL_NAME(field) || is_named(DECL_NAME(field), "_M_impl")) &&
                              DECL_IN_SYSTEM_HEADER(field);
        tree inner = may_hold ? member_of(member, name) : NULL_TREE;
        if (inner && DECL_IN_SYSTEM_HEADER(TREE_OPERAND(inner, 1)))
            return inner;
    }
    return NULL_TREE;
}

/* The members that give a container's size.  A string has only an END, which is its length. */
struct extent {
    tree start, end;
    /* Unlike a deque's. */
    bool gives_size;
};

/* Of the container that CALL is made on.  END is null unless it is laid out as expected. */
extent extent_of(const gcall *call)
{
    tree type = library_class_of(call), pointer = gimple_call_arg(call, 0);
    if (!COMPLETE_TYPE_P(type) || !POINTER_TYPE_P(TREE_TYPE(pointer)) ||
        (TREE_CODE(pointer) == SSA_NAME && SSA_NAME_OCCURS_IN_ABNORMAL_PHI(pointer)))
        return {};
    tree object = fold_build2(MEM_REF, type, pointer, build_int_cst(build_pointer_type(type), 0));
    if (is_library_class(type, {"stack", "queue"}))
        object = member_of(object, "c");
    if (!object || !is_library_class(TYPE_MAIN_VARIANT(TREE_TYPE(object)),
                                     {"vector", "deque", "basic_string"}))
        return {};
    if (tree length = member_of(object, "_M_string_length"))
        return {NULL_TREE, INTEGRAL_TYPE_P(TREE_TYPE(length)) ? length : NULL_TREE, true};
    extent found = {member_of(object, "_M_start"), member_of(object, "_M_finish"), true};
    if (tree cursor = member_of(found.start, "_M_cur"))
        found = {cursor, member_of(found.end, "_M_cur"), false};
    const bool has_pointers = found.start && found.end && POINTER_TYPE_P(TREE_TYPE(found.end)) &&
                              int_size_in_bytes(TREE_TYPE(TREE_TYPE(found.end))) > 0;
    return has_pointers ? found : extent{};
}

bool inserts(tree function)
{
    return is_any_of(DECL_NAME(function), {"push_back", "emplace_back", "push_front",
                                           "emplace_front", "push", "emplace"});
}

/* The size that CALL gives its container, or null. */
tree size_given_by(const gcall *call)
{
    tree callee = gimple_call_fndecl(call);
    tree size = gimple_call_num_args(call) > 1 ? gimple_call_arg(call, 1) : NULL_TREE;
    return size &&
                   (DECL_CXX_CONSTRUCTOR_P(callee) ||
                    is_any_of(DECL_NAME(callee), {"resize", "assign"})) &&
                   TREE_CODE(TREE_TYPE(size)) == INTEGER_TYPE &&
                   types_compatible_p(TREE_TYPE(size), size_type_node) &&
                   (TREE_CODE(size) != SSA_NAME || !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(size))
               ? size
               : NULL_TREE;
}

/* Whether CALL's assertion, if it has one, is that its container is not empty. */
bool takes_an_end(const cgraph_edge *call)
{
    return is_any_of(DECL_NAME(call->callee->decl),
                     {"back", "front", "top", "pop_back", "pop_front", "pop"});
}

bool is_checked_accessor(const cgraph_edge *call)
{
    tree callee = call->callee->decl;
    return TREE_CODE(TREE_TYPE(callee)) == METHOD_TYPE &&
           (takes_an_end(call) || is_any_of(DECL_NAME(callee), {"operator[]", "operator []"})) &&
           has_noreturn_call(call->callee) && call->call_stmt && library_class_of(call->call_stmt);
}

/* About the container that CALL is made on. */
struct promise {
    enum { NOT_EMPTY, HAS_SIZE, ENDS_IN_ORDER } kind;
    gcall *call;
    extent members;
    /* It holds before the call, and not after it. */
    bool is_before;
};

right_side write_test(const promise &promised, emitter &out)
{
    const auto load = [&out](tree member) {
        tree value = make_ssa_name(TYPE_MAIN_VARIANT(TREE_TYPE(member)));
        out.append(gimple_build_assign(value, unshare_expr(member)));
        return value;
    };
    tree end = load(promised.members.end);
    tree start = promised.members.start ? load(promised.members.start) : NULL_TREE;
    if (promised.kind == promise::NOT_EMPTY)
        return start ? right_side{NE_EXPR, boolean_type_node, {end, start}} : is_nonzero(end);
    if (start) {
        /* As `size` computes it, so that GCC finds the two equal. */
        tree element = fold_convert(ptrdiff_type_node, TYPE_SIZE_UNIT(TREE_TYPE(TREE_TYPE(end))));
        tree bytes = out.assign({POINTER_DIFF_EXPR, ptrdiff_type_node, {end, start}});
        if (promised.kind == promise::ENDS_IN_ORDER)
            return {GE_EXPR, boolean_type_node, {bytes, build_zero_cst(ptrdiff_type_node)}};
        end = out.assign({EXACT_DIV_EXPR, ptrdiff_type_node, {bytes, element}});
    }
    return {EQ_EXPR,
            boolean_type_node,
            {out.assign({NOP_EXPR, size_type_node, {end}}), size_given_by(promised.call)}};
}

/* The edge at the promise's place.  Null if its call never returns. */
edge edge_of(const promise &promised)
{
    basic_block block = gimple_bb(promised.call);
    gimple_stmt_iterator at = gsi_for_stmt(promised.call);
    if (promised.is_before) {
        gsi_prev(&at);
        return gsi_end_p(at) ? split_block_after_labels(block) : split_block(block, gsi_stmt(at));
    }
    return stmt_ends_bb_p(promised.call) ? find_fallthru_edge(block->succs)
                                         : split_block(block, promised.call);
}

void write(const promise &promised, bool is_verified)
{
    edge way = edge_of(promised);
    if (!way)
        return;
    basic_block block = split_edge(way), broken = create_empty_bb(block);
    emitter out(emitter::FOR_CLAIM, gimple_location(promised.call));
    const right_side test = write_test(promised, out);
    append(block, out.code);
    add_branch(block, test, broken, profile_probability::never());
    add_bb_to_loop(broken, current_loops->tree_root);
    gcall *ending = gimple_build_call(
        builtin_decl_explicit(is_verified ? BUILT_IN_TRAP : BUILT_IN_UNREACHABLE), 0);
    gimple_set_location(ending, is_verified ? gimple_location(promised.call) : PROMISE_LOCATION);
    gimple_call_set_ctrl_altering(ending, true);
    append(broken, ending);
}

/* What the two passes share, for the function that is between them. */
struct {
    bool are_pending;
    /* The accessors that the inliner has been told to take whatever their size. */
    vec<tree> forced;
} made;

class promiser
{
  public:
    unsigned run(function *fun, bool is_verified);

  private:
    void force_inlining(cgraph_node *accessor);
    void consider_call(gcall *call);
    void consider_result(const cgraph_edge *accessor);

    auto_vec<cgraph_edge *, MAX_ACCESSORS> accessors;
    auto_vec<promise> promises;
};

/* An adaptor's accessor calls that of its container. */
void promiser::force_inlining(cgraph_node *accessor)
{
    if (DECL_DISREGARD_INLINE_LIMITS(accessor->decl) || optimize_size || flag_no_inline)
        return;
    DECL_DISREGARD_INLINE_LIMITS(accessor->decl) = true;
    made.forced.safe_push(accessor->decl);
    for (const cgraph_edge *call = accessor->callees; call; call = call->next_callee)
        if (is_checked_accessor(call))
            force_inlining(call->callee);
}

void promiser::consider_call(gcall *call)
{
    tree type = library_class_of(call), size = type ? size_given_by(call) : NULL_TREE;
    if (!type || (!size && !inserts(gimple_call_fndecl(call))))
        return;
    const extent members = extent_of(call);
    if (!members.end || (size && !members.gives_size))
        return;
    bool is_wanted = false;
    for (cgraph_edge *accessor : accessors) {
        if (library_class_of(accessor->call_stmt) == type && (size || takes_an_end(accessor)) &&
            stmt_dominates_stmt_p(call, accessor->call_stmt)) {
            is_wanted = true;
            force_inlining(accessor->callee);
        }
    }
    if (!is_wanted)
        return;
    promises.safe_push({size ? promise::HAS_SIZE : promise::NOT_EMPTY, call, members, false});
    /* Where the accessors assume this, the engine reads their size as a signed number.  It must
       read ours alike, so this is written last and comes to stand first. */
    if (size && members.start && library_assumes_order)
        promises.safe_push({promise::ENDS_IN_ORDER, call, members, false});
}

/* From C++17, emplace_back returns `back()`. */
void promiser::consider_result(const cgraph_edge *accessor)
{
    tree inserter = accessor->caller->decl, self = DECL_ARGUMENTS(inserter);
    tree object = gimple_call_arg(accessor->call_stmt, 0);
    if (!is_any_of(DECL_NAME(inserter), {"emplace_back", "emplace_front"}) ||
        !is_of_cxx_library(inserter) || !takes_an_end(accessor) ||
        DECL_CONTEXT(inserter) != DECL_CONTEXT(accessor->callee->decl) || !self ||
        object != ssa_default_def(cfun, self))
        return;
    const extent members = extent_of(accessor->call_stmt);
    if (!members.end)
        return;
    force_inlining(accessor->callee);
    promises.safe_push({promise::NOT_EMPTY, accessor->call_stmt, members, true});
}

unsigned promiser::run(function *fun, bool is_verified)
{
    const cgraph_node *node = cgraph_node::get(fun->decl);
    for (cgraph_edge *call = node->callees; call && accessors.space(1); call = call->next_callee)
        if (is_checked_accessor(call))
            accessors.quick_push(call);
    if (accessors.is_empty())
        return 0;
    calculate_dominance_info(CDI_DOMINATORS);
    renumber_gimple_stmt_uids(fun);
    for (const cgraph_edge *accessor : accessors)
        consider_result(accessor);
    for (const cgraph_edge *call = node->callees; call; call = call->next_callee)
        consider_call(call->call_stmt);
    free_dominance_info(CDI_DOMINATORS);
    if (promises.is_empty())
        return 0;
    for (const promise &each : promises)
        write(each, is_verified);
    made.are_pending = true;
    cgraph_edge::rebuild_edges();
    mark_virtual_operands_for_renaming(fun);
    loops_state_set(LOOPS_NEED_FIXUP);
    return TODO_update_ssa_only_virtuals | TODO_cleanup_cfg;
}

/* A block that is not ours may be dropped too, but only if nothing happens in it. */
bool breaks_promise(basic_block block)
{
    const gimple *last = gsi_stmt(gsi_last_bb(block));
    return last && gimple_seq_unreachable_p(bb_seq(block)) &&
           get_pure_location(gimple_location(last)) == PROMISE_LOCATION;
}

void drop_promises(function *fun)
{
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        gcond *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block)));
        for (edge way : block->succs) {
            if (!test || !breaks_promise(way->dest))
                continue;
            (way->flags & EDGE_TRUE_VALUE ? gimple_cond_make_false : gimple_cond_make_true)(test);
            update_stmt(test);
        }
    }
}

class pass_promise : public gimple_opt_pass
{
  public:
    explicit pass_promise(const compilation *unit)
        : gimple_opt_pass(pass_data_for(GIMPLE_PASS, "*ranger-promise"), g), unit(unit)
    {
    }

    /* Left out under `limit`, so that `limit=0` changes no code.  UBSan would turn each promise
       into a check. */
    bool gate(function *) final
    {
        return !unit->is_disabled[PASS_CHECKS] && pass_kinds[PASS_CHECKS].is_wanted() &&
               !unit->engine.limited && !is_left_to_gcc() && !seen_error() &&
               !(flag_sanitize & SANITIZE_UNREACHABLE);
    }

    unsigned execute(function *fun) final
    {
        return promiser().run(fun, unit->engine.verify);
    }

  private:
    const compilation *const unit;
};

class pass_drop_promises : public gimple_opt_pass
{
  public:
    pass_drop_promises() : gimple_opt_pass(pass_data_for(GIMPLE_PASS, "*ranger-drop-promises"), g)
    {
    }

    bool gate(function *) final
    {
        return made.are_pending;
    }

    unsigned execute(function *fun) final
    {
        made.are_pending = false;
        while (!made.forced.is_empty()) {
            tree accessor = made.forced.pop();
            DECL_DISREGARD_INLINE_LIMITS(accessor) = false;
        }
        drop_promises(fun);
        return TODO_cleanup_cfg;
    }
};

} // namespace

bool has_promises()
{
    return made.are_pending;
}

void register_postconditions(const char *plugin_name, compilation *unit)
{
    register_undumped(plugin_name, new pass_promise(unit), "local-fnsummary", 1,
                      PASS_POS_INSERT_BEFORE);
    register_undumped(plugin_name, new pass_drop_promises, "mergephi", 1, PASS_POS_INSERT_AFTER);
}
