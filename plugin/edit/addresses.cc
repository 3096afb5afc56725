#include "plugin/edit/addresses.h"

#include "plugin/edit/editor.h"
#include "plugin/edit/emit.h"
#include "plugin/read/checks.h"
#include "plugin/read/failures.h"

#include "alias.h"
#include "builtins.h"
#include "cfghooks.h"
#include "gimplify.h"
#include "predict.h"
#include "tree-dfa.h"
#include "tree-ssa-address.h"
#include "tree-ssa-dce.h"

namespace
{

/* The most statements between an address and its last use, and the most uses of a pointer that are
   searched. */
enum { MAX_DISTANCE = 32, MAX_USES = 64 };
/* An index of INDEX_BITS times an element's size stays far below the size of memory. */
enum { INDEX_BITS = 32, MAX_ELEMENT = 1 << 12, POINTER_BITS = 64 };

gassign *defined_by(tree value, tree_code code)
{
    gassign *source =
        TREE_CODE(value) == SSA_NAME ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value)) : nullptr;
    return source && (code == NOP_EXPR ? gimple_assign_cast_p(source)
                                       : gimple_assign_rhs_code(source) == code)
               ? source
               : nullptr;
}

tree append_operation(emitter &out, tree_code code, tree type, tree a, tree b = NULL_TREE)
{
    return CONSTANT_CLASS_P(a) && !b ? fold_convert(type, a) : out.assign({code, type, {a, b}});
}

void insert_before(gimple *statement, gimple_seq code)
{
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    gsi_insert_seq_before(&at, code, GSI_SAME_STMT);
}

/* Null unless BLOCK ends in a check. */
edge passing_edge(basic_block block)
{
    if (safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block))))
        for (edge way : block->succs)
            if (failure_along(way).call)
                return other_edge(way);
    return nullptr;
}

/* A check of `INDEX < (size_t)((END - START) / ELEMENT)`, whose size nothing else uses. */
struct size_check {
    gcond *test;
    edge failing;
    tree index, start, end, element;
    gassign *difference;
    bool may_be_negative;
};

bool read_size_check(basic_block block, size_check *check)
{
    edge onwards = passing_edge(block);
    if (!onwards)
        return false;
    check->test = as_a<gcond *>(gimple_seq_last_stmt(bb_seq(block)));
    check->failing = other_edge(onwards);
    tree_code passing = gimple_cond_code(check->test);
    tree index = gimple_cond_lhs(check->test), size = gimple_cond_rhs(check->test);
    if (!INTEGRAL_TYPE_P(TREE_TYPE(size)) || !TYPE_UNSIGNED(TREE_TYPE(size)) ||
        TYPE_PRECISION(TREE_TYPE(size)) != POINTER_BITS)
        return false;
    if (check->failing->flags & EDGE_TRUE_VALUE)
        passing = invert_tree_comparison(passing, false);
    if (passing == GT_EXPR)
        std::swap(index, size);
    else if (passing != LT_EXPR)
        return false;
    gassign *step = nullptr;
    const tree_code codes[] = {NOP_EXPR, EXACT_DIV_EXPR, POINTER_DIFF_EXPR};
    for (tree_code code : codes) {
        step = defined_by(size, code);
        if (!step || !has_single_use(size) || gimple_bb(step)->loop_father != block->loop_father ||
            TYPE_PRECISION(TREE_TYPE(size)) != POINTER_BITS)
            return false;
        if (code == EXACT_DIV_EXPR)
            check->element = gimple_assign_rhs2(step);
        size = gimple_assign_rhs1(step);
    }
    check->index = index;
    check->difference = step;
    check->end = gimple_assign_rhs1(step);
    check->start = gimple_assign_rhs2(step);
    return TREE_CODE(index) == SSA_NAME && TREE_CODE(check->start) == SSA_NAME &&
           TREE_CODE(check->end) == SSA_NAME && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(check->start) &&
           !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(check->end) && tree_fits_uhwi_p(check->element) &&
           tree_to_uhwi(check->element) <= MAX_ELEMENT;
}

/* Whether VALUE, read as signed, lies from LEAST up to 2^INDEX_BITS. */
bool is_small(function_view &view, tree value, num least)
{
    const gassign *widening = defined_by(value, NOP_EXPR);
    for (tree each : {value, widening ? gimple_assign_rhs1(widening) : value}) {
        ir_node *node = INTEGRAL_TYPE_P(TREE_TYPE(each)) ? view.node_for(each) : nullptr;
        const range values = node && node->id ? ir_known(ir_definition(node)) : nullptr;
        if (values && !range_is_empty(values) && num_le(least, irange_low(values)) &&
            num_le(irange_high(values), num(1) << INDEX_BITS))
            return true;
    }
    return false;
}

bool is_offset_of(const size_check &check, tree offset)
{
    const gassign *product = defined_by(offset, MULT_EXPR);
    return product && gimple_assign_rhs1(product) == check.index &&
           tree_int_cst_equal(gimple_assign_rhs2(product), check.element);
}

/* Makes the accesses behind CHECK use ADDRESS, or if that is null OFFSET, which the check computes.
 */
void share_address(const size_check &check, tree offset, tree address)
{
    auto_vec<gimple *, 4> sums;
    imm_use_iterator uses;
    use_operand_p use;
    unsigned seen = 0;
    FOR_EACH_IMM_USE_FAST (use, uses, check.start) {
        gimple *user = USE_STMT(use);
        if (!is_gimple_debug(user) && ++seen > MAX_USES)
            return;
        if (is_gimple_assign(user) && gimple_assign_rhs_code(user) == POINTER_PLUS_EXPR &&
            gimple_bb(user) != gimple_bb(check.test) &&
            is_offset_of(check, gimple_assign_rhs2(user)) &&
            dominated_by_p(CDI_DOMINATORS, gimple_bb(user), gimple_bb(check.test)))
            sums.safe_push(user);
    }
    for (gimple *sum : sums) {
        gimple_stmt_iterator at = gsi_for_stmt(sum);
        if (address)
            gimple_assign_set_rhs_from_tree(&at, address);
        else
            gimple_assign_set_rhs2(sum, offset);
        update_stmt(sum);
    }
}

void set_passing_test(const size_check &check, tree left, tree right)
{
    gimple_cond_set_condition(
        check.test, check.failing->flags & EDGE_TRUE_VALUE ? GE_EXPR : LT_EXPR, left, right);
    update_stmt(check.test);
}

/* END again, for the failing path.  If it is loaded anew, the test can take it straight from
   memory. */
tree end_on_failure(const size_check &check, emitter &out)
{
    gimple *load = SSA_NAME_DEF_STMT(check.end);
    if (!gimple_assign_load_p(load) || gimple_bb(load) != gimple_bb(check.test) ||
        gimple_has_volatile_ops(load) || DECL_P(gimple_assign_rhs1(load)) ||
        stmt_references_abnormal_ssa_name(load))
        return check.end;
    for (gimple_stmt_iterator at = gsi_for_stmt(load); !gsi_end_p(at); gsi_next(&at))
        if (gimple_vdef(gsi_stmt(at)))
            return check.end;
    tree place = unshare_expr(gimple_assign_rhs1(load));
    /* Or the compiler would see that it has the value already. */
    TREE_THIS_VOLATILE(place) = true;
    gassign *again = gimple_build_assign(make_ssa_name(TREE_TYPE(check.end)), place);
    gimple_set_vuse(again, gimple_vuse(load));
    out.append(again);
    return gimple_assign_lhs(again);
}

/* If END lies below START the size is huge, and the check as written passes.  So it still does. */
void pass_if_reversed(const size_check &check)
{
    emitter out(emitter::FOR_CLAIM, gimple_location(check.test));
    tree type = TREE_TYPE(gimple_assign_lhs(check.difference));
    tree difference =
        append_operation(out, POINTER_DIFF_EXPR, type, end_on_failure(check, out), check.start);
    out.append(gimple_build_cond(LT_EXPR, difference, build_zero_cst(type), NULL_TREE, NULL_TREE));
    edge passing = other_edge(check.failing);
    basic_block retest = split_edge(check.failing);
    gimple_stmt_iterator at = gsi_last_bb(retest);
    gsi_insert_seq_after(&at, out.code, GSI_CONTINUE_LINKING);
    edge onwards = single_succ_edge(retest),
         back = make_edge(retest, passing->dest, EDGE_TRUE_VALUE);
    onwards->flags = EDGE_FALSE_VALUE;
    back->probability = profile_probability::very_unlikely();
    onwards->probability = back->probability.invert();
    for (gphi_iterator phi = gsi_start_phis(back->dest); !gsi_end_p(phi); gsi_next(&phi))
        add_phi_arg(phi.phi(), PHI_ARG_DEF_FROM_EDGE(phi.phi(), passing), back, UNKNOWN_LOCATION);
}

/* Tests `START + INDEX * ELEMENT < END`, which needs neither a subtraction nor a division.  The
   comparison is signed, so it is exact unless the sum passes 2^63, where nothing is mapped. */
void compare_addresses(const size_check &check)
{
    emitter out(emitter::FOR_CLAIM, gimple_location(check.test));
    tree offset = append_operation(out, MULT_EXPR, TREE_TYPE(check.index), check.index,
                                   fold_convert(TREE_TYPE(check.index), check.element));
    tree address =
        append_operation(out, POINTER_PLUS_EXPR, TREE_TYPE(check.start), check.start, offset);
    tree left = append_operation(out, NOP_EXPR, ssizetype, address);
    tree right = append_operation(out, NOP_EXPR, ssizetype, check.end);
    insert_before(check.test, out.code);
    set_passing_test(check, left, right);
    share_address(check, offset, address);
}

/* For an index that may be negative: tests `INDEX * ELEMENT < END - START`, without a division. */
void compare_offsets(const size_check &check)
{
    emitter out(emitter::FOR_CLAIM, gimple_location(check.test));
    tree type = TREE_TYPE(check.index);
    tree offset =
        append_operation(out, MULT_EXPR, type, check.index, fold_convert(type, check.element));
    tree bytes = append_operation(out, NOP_EXPR, type, gimple_assign_lhs(check.difference));
    insert_before(check.test, out.code);
    set_passing_test(check, offset, bytes);
    share_address(check, offset, NULL_TREE);
}

bool is_valid_address(tree type, tree base, tree index, tree step, HOST_WIDE_INT offset)
{
    mem_address parts = {NULL_TREE, base, index, step, offset ? ssize_int(offset) : NULL_TREE};
    return valid_mem_ref_p(TYPE_MODE(type), ADDR_SPACE_GENERIC, &parts);
}

void drop_divisions(const pass_context *pass, function_view &view, bitmap maybe_dead)
{
    auto_vec<size_check> checks;
    basic_block block;
    FOR_EACH_BB_FN (block, view.fun) {
        size_check check = {};
        if (!read_size_check(block, &check) ||
            !is_small(view, check.index, -(num(1) << INDEX_BITS)))
            continue;
        check.may_be_negative = !is_small(view, check.index, 0);
        /* Where the access scales the index by itself, an offset costs as much as the shift. */
        if (!(check.may_be_negative &&
              is_valid_address(char_type_node, check.start, check.index,
                               fold_convert(sizetype, check.element), 0)) &&
            pass_may_edit(pass))
            checks.safe_push(check);
    }
    if (checks.is_empty())
        return;
    calculate_dominance_info(CDI_DOMINATORS);
    for (const size_check &check : checks) {
        for (tree operand : {gimple_cond_lhs(check.test), gimple_cond_rhs(check.test)})
            bitmap_set_bit(maybe_dead, SSA_NAME_VERSION(operand));
        (check.may_be_negative ? compare_offsets : compare_addresses)(check);
    }
    free_dominance_info(CDI_DOMINATORS);
    for (const size_check &check : checks)
        if (!check.may_be_negative)
            pass_if_reversed(check);
    loops_state_set(LOOPS_NEED_FIXUP);
    view.editor->require(TODO_cleanup_cfg);
}

/* The operand of USER that loads or stores a register's value at POINTER plus *OFFSET, or null. */
tree *access_through(gimple *user, tree pointer, HOST_WIDE_INT *offset)
{
    if (!gimple_assign_single_p(user) || gimple_has_volatile_ops(user) || gimple_clobber_p(user) ||
        gimple_assign_rhs1(user) == pointer || !gimple_vuse(user))
        return nullptr;
    tree *place = gimple_op_ptr(user, gimple_store_p(user) ? 0 : 1);
    poly_int64 within;
    tree base = get_addr_base_and_unit_offset(*place, &within);
    if (!base || TREE_CODE(base) != MEM_REF || TREE_OPERAND(base, 0) != pointer ||
        !is_gimple_reg_type(TREE_TYPE(*place)) || TYPE_MODE(TREE_TYPE(*place)) == BLKmode ||
        TYPE_ADDR_SPACE(TREE_TYPE(base)) || reverse_storage_order_for_component_p(*place) ||
        REF_REVERSE_STORAGE_ORDER(base) || contains_bitfld_component_ref_p(*place) ||
        TREE_CODE(*place) == BIT_FIELD_REF || stmt_could_throw_p(cfun, user))
        return nullptr;
    *offset = within.coeffs[0] + mem_ref_offset(base).coeffs[0].to_shwi();
    return place;
}

/* Whether all uses of NAME come soon after its definition, and some only after a check. */
bool dies_past_check(tree name)
{
    unsigned left = 0;
    imm_use_iterator users;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, users, name)
        left += !is_gimple_debug(USE_STMT(use));
    bool has_passed_check = false;
    gimple_stmt_iterator at = gsi_for_stmt(SSA_NAME_DEF_STMT(name));
    for (unsigned i = 0; i < MAX_DISTANCE && left; i++) {
        basic_block block = gsi_bb(at);
        gsi_next_nondebug(&at);
        if (gsi_end_p(at)) {
            edge onwards = passing_edge(block);
            if (!onwards || !single_pred_p(onwards->dest))
                return false;
            has_passed_check = true;
            at = gsi_start_nondebug_after_labels_bb(onwards->dest);
        }
        gimple *statement = gsi_stmt(at);
        if (!statement || (is_gimple_call(statement) && !gimple_call_internal_p(statement)))
            return false;
        has_passed_check |= checks_overflow(statement);
        ssa_op_iter uses;
        tree used;
        FOR_EACH_SSA_TREE_OPERAND (used, statement, uses, SSA_OP_USE)
            left -= used == name;
    }
    return !left && has_passed_check;
}

/* Each check ends a block, and GCC folds an address into its accesses only within one.  So this
   folds `SUM = base + index * step` into them itself; without SCALES, only the addition. */
bool fold_address(const pass_context *pass, gassign *sum, bool scales)
{
    tree pointer = gimple_assign_lhs(sum), base = gimple_assign_rhs1(sum);
    tree index = gimple_assign_rhs2(sum), step = NULL_TREE;
    if (scales) {
        step = fold_convert(sizetype, gimple_assign_rhs2(SSA_NAME_DEF_STMT(index)));
        index = gimple_assign_rhs1(SSA_NAME_DEF_STMT(index));
    }
    if (TREE_CODE(base) != SSA_NAME || TREE_CODE(index) != SSA_NAME ||
        SSA_NAME_OCCURS_IN_ABNORMAL_PHI(base) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(index))
        return false;
    auto_vec<gimple *, 4> accesses;
    imm_use_iterator uses;
    use_operand_p use;
    HOST_WIDE_INT offset = 0;
    FOR_EACH_IMM_USE_FAST (use, uses, pointer) {
        if (is_gimple_debug(USE_STMT(use)))
            continue;
        const tree *place = access_through(USE_STMT(use), pointer, &offset);
        if (!place || !is_valid_address(TREE_TYPE(*place), base, index, step, offset))
            return false;
        accesses.safe_push(USE_STMT(use));
    }
    if (!pass_may_edit(pass))
        return false;
    for (gimple *access : accesses) {
        tree *place = access_through(access, pointer, &offset), type = TREE_TYPE(*place);
        if (get_object_alignment(*place) != TYPE_ALIGN(type))
            type = build_aligned_type(type, get_object_alignment(*place));
        *place =
            build5(TARGET_MEM_REF, type, base,
                   build_int_cst(reference_alias_ptr_type(*place), offset), index, step, NULL_TREE);
        update_stmt(access);
    }
    return true;
}

bool is_scaled_index(tree offset)
{
    const gassign *product = defined_by(offset, MULT_EXPR);
    return product && TREE_CODE(gimple_assign_rhs2(product)) == INTEGER_CST;
}

/* Whether TEST holds for each statement that uses NAME, other than for debugging. */
template <typename Test> bool all_users(tree name, Test test)
{
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, name)
        if (!is_gimple_debug(USE_STMT(use)) && !test(USE_STMT(use)))
            return false;
    return true;
}

/* Whether STATEMENT adds an offset to a base that does not change in its loop, only for accesses
   in that loop.  The base holds a register throughout, so the offset can take that of the sum. */
bool indexes_invariant_base(gimple *statement)
{
    if (!is_gimple_assign(statement) || gimple_assign_rhs_code(statement) != POINTER_PLUS_EXPR)
        return false;
    const class loop *home = gimple_bb(statement)->loop_father;
    tree pointer = gimple_assign_lhs(statement), base = gimple_assign_rhs1(statement);
    if (!loop_outer(home) || TREE_CODE(base) != SSA_NAME ||
        (!SSA_NAME_IS_DEFAULT_DEF(base) &&
         flow_bb_inside_loop_p(home, gimple_bb(SSA_NAME_DEF_STMT(base)))))
        return false;
    return all_users(pointer, [&](gimple *user) {
        HOST_WIDE_INT offset = 0;
        return gimple_bb(user)->loop_father == home && access_through(user, pointer, &offset);
    });
}

/* The factor of PHI's arguments, if each is an index times the same one; or null. */
tree common_step(const gphi *phi)
{
    tree step = NULL_TREE;
    for (unsigned i = 0; i < gimple_phi_num_args(phi); i++) {
        tree offset = gimple_phi_arg_def(phi, i);
        if (!is_scaled_index(offset) || (gimple_phi_arg_edge(phi, i)->flags & EDGE_COMPLEX))
            return NULL_TREE;
        const gimple *product = SSA_NAME_DEF_STMT(offset);
        if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI(gimple_assign_rhs1(product)) ||
            (step && !tree_int_cst_equal(step, gimple_assign_rhs2(product))))
            return NULL_TREE;
        step = gimple_assign_rhs2(product);
    }
    return step;
}

/* Behind a peeled iteration, GCC shares `index * step` between blocks through a PHI.  That takes an
   instruction, where each access could scale the index for nothing.  So this joins the indices. */
void scale_after_join(const pass_context *pass, gphi *phi, bitmap maybe_dead)
{
    tree offset = gimple_phi_result(phi);
    tree step = virtual_operand_p(offset) ? NULL_TREE : common_step(phi);
    if (!step || !all_users(offset, indexes_invariant_base) ||
        !is_valid_address(char_type_node, offset, offset, fold_convert(sizetype, step), 0) ||
        !pass_may_edit(pass))
        return;
    tree index = make_ssa_name(TREE_TYPE(offset), phi);
    gimple_phi_set_result(phi, index);
    for (unsigned i = 0; i < gimple_phi_num_args(phi); i++) {
        tree scaled = gimple_phi_arg_def(phi, i);
        bitmap_set_bit(maybe_dead, SSA_NAME_VERSION(scaled));
        SET_PHI_ARG_DEF(phi, i, gimple_assign_rhs1(SSA_NAME_DEF_STMT(scaled)));
    }
    gimple_stmt_iterator top = gsi_after_labels(gimple_bb(phi));
    gsi_insert_before(&top, gimple_build_assign(offset, MULT_EXPR, index, step), GSI_SAME_STMT);
}

void fold_addresses(const pass_context *pass, function *fun, bitmap maybe_dead)
{
    /* An offset is judged once, before folding takes its uses away. */
    auto_bitmap short_lived;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            tree result = gimple_get_lhs(gsi_stmt(at));
            if (result && is_scaled_index(result) &&
                (dies_past_check(result) || all_users(result, indexes_invariant_base)))
                bitmap_set_bit(short_lived, SSA_NAME_VERSION(result));
        }
    }
    FOR_EACH_BB_FN (block, fun) {
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            tree result = gimple_get_lhs(gsi_stmt(at));
            gassign *sum = result ? defined_by(result, POINTER_PLUS_EXPR) : nullptr;
            tree offset = sum ? gimple_assign_rhs2(sum) : NULL_TREE;
            if (!sum || TREE_CODE(offset) != SSA_NAME)
                continue;
            const bool offset_dies = bitmap_bit_p(short_lived, SSA_NAME_VERSION(offset));
            if (!dies_past_check(result) && !indexes_invariant_base(sum) &&
                !(offset_dies && has_single_use(result)))
                continue;
            const bool may_scale =
                is_scaled_index(offset) && (offset_dies || has_single_use(offset));
            if ((may_scale && fold_address(pass, sum, true)) || fold_address(pass, sum, false))
                bitmap_set_bit(maybe_dead, SSA_NAME_VERSION(result));
        }
    }
}

bool may_have_checks(const function_view &view)
{
    basic_block block;
    FOR_EACH_BB_FN (block, view.fun)
        if (passing_edge(block))
            return true;
    return view.ir.has_overflow_checks;
}

} // namespace

void tune_addresses(const pass_context *pass)
{
    function_view &view = view_of(pass->function->entry);
    if (pass->unit->verify || !may_have_checks(view) || optimize_function_for_size_p(view.fun) ||
        (flag_sanitize & (SANITIZE_ADDRESS | SANITIZE_HWADDRESS | SANITIZE_THREAD)))
        return;
    auto_bitmap maybe_dead;
    drop_divisions(pass, view, maybe_dead);
    basic_block block;
    FOR_EACH_BB_FN (block, view.fun)
        for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
            scale_after_join(pass, at.phi(), maybe_dead);
    simple_dce_from_worklist(maybe_dead);
    fold_addresses(pass, view.fun, maybe_dead);
    simple_dce_from_worklist(maybe_dead);
}
