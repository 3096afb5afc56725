/* Recognises each kind of check in GIMPLE, and states its condition as an ir_check. */
#include "plugin/read/checks.h"

#include "plugin/edit/keepers.h"
#include "plugin/read/failures.h"
#include "plugin/read/operations.h"
#include "plugin/read/places.h"
#include "plugin/read/readable.h"
#include "plugin/read/survey.h"

#include "calls.h"
#include "cfganal.h"
#include "tree-affine.h"
#include "tree-dfa.h"

namespace
{

/* The most conversions that are looked through. */
enum { MAX_STEPS = 4 };

gimple *definition_of(tree value)
{
    return TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
}

/* GCC also makes such calls, without a location, out of plain comparisons like `a + b < a`. */
bool is_overflow_flag(const gimple *statement)
{
    if (!is_gimple_assign(statement) || gimple_assign_rhs_code(statement) != IMAGPART_EXPR)
        return false;
    const gimple *call = definition_of(TREE_OPERAND(gimple_assign_rhs1(statement), 0));
    return call && is_gimple_call(call) && gimple_call_internal_p(call) &&
           gimple_has_location(call);
}

/* Such a branch is no check of its own: the overflow built-in is listed instead. */
bool tests_overflow_flag(const gcond *condition)
{
    const gimple *source = definition_of(gimple_cond_lhs(condition));
    for (unsigned i = 0; i < MAX_STEPS && source && gimple_assign_cast_p(source); i++)
        source = definition_of(gimple_assign_rhs1(source));
    return source && is_overflow_flag(source);
}

/* Whether WAY is where CONDITION's check passes, although another failure follows at once. */
bool precedes_failure(const gcond *condition, edge way)
{
    const gcall *other = failure_along(other_edge(way)).call;
    return other && gimple_lineno(other) == gimple_lineno(condition) &&
           gimple_lineno(failure_along(way).call) != gimple_lineno(condition);
}

/* -ftrapv does not check vectors. */
bool is_trapping_arithmetic(const gimple *statement)
{
    const tree_code code = gimple_assign_rhs_code(statement);
    tree type = TREE_TYPE(gimple_assign_lhs(statement));
    return (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR || code == NEGATE_EXPR ||
            code == ABS_EXPR) &&
           ANY_INTEGRAL_TYPE_P(type) && !VECTOR_TYPE_P(type) && TYPE_OVERFLOW_TRAPS(type);
}

class check_lister
{
  public:
    check_lister(function_view &view, ir_check_list *checks) : view(view), checks(checks)
    {
    }

    ~check_lister()
    {
        free_affine_expand_cache(&expansions);
    }

    void read(basic_block block);

  private:
    ir_check *add(check_kind kind, check_form form, ir_node *node, bool recovers);
    ir_check *add_call(check_kind kind, gcall *call, unsigned sanitizer);
    void read_arithmetic(check_kind kind, gimple *statement);
    void read_call(gcall *call);
    void read_bounds(gcall *call);
    void read_object_size(gcall *call);
    void read_pointer(gcall *call);
    void read_fortified(gcall *call);
    void read_condition(gcond *condition);

    bool add_value(ir_sum *sum, tree value, int64_t factor = 1);
    bool add_offset(ir_sum *sum, tree offset);
    bool add_object(ir_check *check, tree pointer);

    function_view &view;
    ir_check_list *const checks;
    hash_map<tree, name_expansion *> *expansions = nullptr;
};

ir_check *check_lister::add(check_kind kind, check_form form, ir_node *node, bool recovers)
{
    ir_check check = {};
    check.kind = kind;
    check.form = form;
    check.node = node;
    check.recovers = recovers;
    check.is_in_loop = bb_loop_depth(gcc_block(node->block)) > 0;
    VECTOR_PUSH(ir_arena(&view.ir), *checks, check);
    return &checks->items[checks->count - 1];
}

ir_check *check_lister::add_call(check_kind kind, gcall *call, unsigned sanitizer)
{
    ir_node *node = ir_node_of(view.block_for(gimple_bb(call)), call);
    return add(kind, FORM_UNKNOWN, node, sanitizer_returns(sanitizer));
}

bool check_lister::add_value(ir_sum *sum, tree value, int64_t factor)
{
    ir_node *node = view.node_for(value);
    if (!node || node->op.type->precision > TYPE_PRECISION(sizetype) || sum->count == MAX_ADDENDS)
        return false;
    if (!ir_is_number(node))
        return ir_sum_add(sum, node, factor, MAX_ADDENDS);
    sum->constant += irange_low(node->known) * factor;
    return true;
}

/* Adds a sum that equals OFFSET in sizetype.  Expanding it makes the addresses in it cancel. */
bool check_lister::add_offset(ir_sum *sum, tree offset)
{
    aff_tree parts;
    tree_to_aff_combination_expand(offset, sizetype, &parts, &expansions);
    const unsigned precision = TYPE_PRECISION(sizetype);
    if (parts.rest || !parts.offset.is_constant())
        return false;
    sum->constant += wi::sext(parts.offset.coeffs[0], precision).to_shwi();
    for (unsigned i = 0; i < parts.n; i++) {
        tree value = parts.elts[i].val;
        while (CONVERT_EXPR_P(value) && TYPE_PRECISION(TREE_TYPE(value)) == precision)
            value = TREE_OPERAND(value, 0);
        if (TREE_CODE(value) != SSA_NAME ||
            !add_value(sum, value, wi::sext(parts.elts[i].coef, precision).to_shwi()))
            return false;
    }
    return true;
}

void check_lister::read_bounds(gcall *call)
{
    ir_check *check = add_call(CHECK_BOUNDS, call, SANITIZE_BOUNDS);
    check->limit.constant = -BOUND_EXCESS;
    if (add_value(&check->value, gimple_call_arg(call, 1)) &&
        add_value(&check->limit, gimple_call_arg(call, 2)))
        check->form = FORM_LIMIT;
    check->is_exact =
        check->limit.count || check->limit.constant <= tree_to_shwi(TYPE_MAX_VALUE(ssizetype));
    tree array = TREE_TYPE(TREE_TYPE(gimple_call_arg(call, 0)));
    tree indices = array && TREE_CODE(array) == ARRAY_TYPE ? TYPE_DOMAIN(array) : NULL_TREE;
    tree last = indices ? TYPE_MAX_VALUE(indices) : NULL_TREE;
    check->allows_end = !check->limit.count && last && tree_fits_shwi_p(last) &&
                        check->limit.constant == num(tree_to_shwi(last)) + 1;
}

void check_lister::read_object_size(gcall *call)
{
    tree offset = gimple_call_arg(call, 1), size = gimple_call_arg(call, 2);
    /* GCC emits no test unless it finds the object's size. */
    if (TREE_CODE(size) != INTEGER_CST || integer_all_onesp(size))
        return;
    ir_check *check = add_call(CHECK_OBJECT_SIZE, call, SANITIZE_OBJECT_SIZE);
    if (!add_offset(&check->value, offset)) {
        check->value = {};
        add_value(&check->value, offset);
    }
    add_value(&check->limit, size);
    check->form = FORM_LIMIT;
}

/* No object wraps around the end of memory, so an offset that stays within one is safe. */
bool check_lister::add_object(ir_check *check, tree pointer)
{
    if (TREE_CODE(pointer) == ADDR_EXPR) {
        poly_int64 offset;
        tree object = get_addr_base_and_unit_offset(TREE_OPERAND(pointer, 0), &offset);
        if (!object || !DECL_P(object) || !offset.is_constant() || !DECL_SIZE_UNIT(object) ||
            TREE_CODE(DECL_SIZE_UNIT(object)) != INTEGER_CST)
            return false;
        check->value.constant = offset.coeffs[0];
        add_value(&check->limit, DECL_SIZE_UNIT(object));
        return check->value.constant >= 0 && check->value.constant <= check->limit.constant;
    }
    const gimple *source = definition_of(pointer);
    return source && gimple_alloca_call_p(source) &&
           add_value(&check->limit, gimple_call_arg(source, 0));
}

void check_lister::read_pointer(gcall *call)
{
    tree pointer = gimple_call_arg(call, 0), offset = gimple_call_arg(call, 1);
    if (integer_zerop(offset))
        return;
    ir_check *check = add_call(CHECK_POINTER_OVERFLOW, call, SANITIZE_POINTER_OVERFLOW);
    if (add_object(check, pointer) && add_offset(&check->value, offset)) {
        check->form = FORM_LIMIT;
        return;
    }
    check->value = check->limit = {};
    check->is_exact = TREE_CODE(offset) == INTEGER_CST;
    /* For a variable offset, it is enough that it is not negative and that the sum lies in the
       lower half of the address space. */
    if (check->is_exact
            ? add_offset(&check->value, offset) && add_value(&check->value, pointer) &&
                  add_value(&check->limit, TYPE_MAX_VALUE(sizetype))
            : add_value(&check->value, offset) && add_value(&check->limit, pointer, -1) &&
                  add_value(&check->limit, TYPE_MAX_VALUE(ssizetype)))
        check->form = FORM_LIMIT;
}

/* Such a check is never exact, as GCC may delete the call if nothing reads what it writes. */
void check_lister::read_fortified(gcall *call)
{
    const fortified places = fortified_arguments(call);
    if (places.size < 0 || integer_all_onesp(gimple_call_arg(call, places.size)))
        return;
    ir_check *check = add_call(CHECK_FORTIFY, call, 0);
    if (places.length >= 0 && add_value(&check->value, gimple_call_arg(call, places.length)) &&
        add_value(&check->limit, gimple_call_arg(call, places.size)))
        check->form = FORM_LIMIT;
}

void check_lister::read_arithmetic(check_kind kind, gimple *statement)
{
    tree result = gimple_get_lhs(statement);
    ir_node *node = result && TREE_CODE(result) == SSA_NAME ? view.node_for(result) : nullptr;
    if (!node || ir_definition(node)->kind != IR_OPERATION)
        return;
    /* A built-in's flag is only ever replaced by 0, so it need not be rewritable. */
    if (kind == CHECK_OVERFLOW_BUILTIN || !(node->flags & IR_FIXED_FORM))
        add(kind, FORM_ARITHMETIC, node, node->op.overflow != OVERFLOW_TRAPS)->is_kept =
            is_kept(result);
}

void check_lister::read_call(gcall *call)
{
    if (!gimple_call_internal_p(call))
        read_fortified(call);
    else if (is_overflow_check(call))
        read_arithmetic(CHECK_OVERFLOW, call);
    else if (gimple_call_internal_fn(call) == IFN_UBSAN_BOUNDS)
        read_bounds(call);
    else if (gimple_call_internal_fn(call) == IFN_UBSAN_OBJECT_SIZE)
        read_object_size(call);
    else if (gimple_call_internal_fn(call) == IFN_UBSAN_PTR)
        read_pointer(call);
}

void check_lister::read_condition(gcond *condition)
{
    for (edge way : gimple_bb(condition)->succs) {
        const failure found = failure_along(way);
        if (!found.call || tests_overflow_flag(condition) || precedes_failure(condition, way))
            continue;
        ir_block *block = ir_read(view.block_for(way->src));
        if (!block->branch)
            return;
        ir_check *check =
            add(found.kind, FORM_BRANCH, block->branch, !gimple_call_noreturn_p(found.call));
        check->failing = &ir_read(view.block_for(way->dest))->preds[way->dest_idx];
        check->seems_likely =
            profile_status_for_fn(view.fun) == PROFILE_GUESSED && !check->recovers &&
            way->probability > profile_probability::guessed_always().apply_scale(1, 50) &&
            check->is_in_loop;
        return;
    }
}

void check_lister::read(basic_block block)
{
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        gimple *statement = gsi_stmt(at);
        const enum gimple_code code = gimple_code(statement);
        if (view.is_claim_code(statement))
            continue;
        if (code == GIMPLE_CALL)
            read_call(as_a<gcall *>(statement));
        else if (code == GIMPLE_COND)
            read_condition(as_a<gcond *>(statement));
        else if (is_overflow_flag(statement))
            read_arithmetic(CHECK_OVERFLOW_BUILTIN, statement);
        else if (code == GIMPLE_ASSIGN && flag_trapv && is_trapping_arithmetic(statement))
            read_arithmetic(CHECK_TRAPV, statement);
    }
}

void list_checks(ir_function *function, ir_check_list *checks)
{
    function_view &view = view_of(function->entry);
    view.assumes_checks_pass = !sanitizer_returns(SANITIZE_BOUNDS);
    auto_vec<int, 64> order;
    order.safe_grow(n_basic_blocks_for_fn(view.fun));
    const int count = pre_and_rev_post_order_compute_fn(view.fun, nullptr, order.address(), false);
    check_lister lister(view, checks);
    for (int i = 0; i < count; i++)
        lister.read(BASIC_BLOCK_FOR_FN(view.fun, order[i]));
}

bool guards_failure(const ir_node *branch, bool outcome)
{
    edge if_true, if_false;
    extract_true_false_edges_from_block(gcc_block(branch->block), &if_true, &if_false);
    return failure_along(outcome ? if_true : if_false).call;
}

} // namespace

const ir_check_reader gimple_checks = {
    .list = list_checks,
    .guards_failure = guards_failure,
    .can_load_early = can_load_early,
};

bool checks_overflow(const gimple *statement)
{
    if (is_gimple_assign(statement))
        return is_trapping_arithmetic(statement);
    return is_overflow_check(statement) && gimple_call_lhs(statement);
}

bool faults_are_survived()
{
    const unsigned faults = SANITIZE_SHIFT | SANITIZE_DIVIDE | SANITIZE_FLOAT_CAST |
                            SANITIZE_BOUNDS | SANITIZE_OBJECT_SIZE;
    return sanitizer_returns(flag_sanitize & faults) || has_returning_handlers() ||
           (flag_sanitize & (SANITIZE_ADDRESS | SANITIZE_HWADDRESS));
}

void assume_in_bounds(const ir_node *call)
{
    ir_assume_index(call->block, call->operands[1], call->operands[2], BOUND_EXCESS,
                    call->statement);
}

fortified fortified_arguments(const gcall *call)
{
    if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL))
        return {-1, -1};
    switch (DECL_FUNCTION_CODE(gimple_call_fndecl(call))) {
    case BUILT_IN_MEMCPY_CHK:
    case BUILT_IN_MEMPCPY_CHK:
    case BUILT_IN_MEMMOVE_CHK:
    case BUILT_IN_MEMSET_CHK:
    case BUILT_IN_STRNCPY_CHK:
    case BUILT_IN_STPNCPY_CHK:
        return {2, 3};
    case BUILT_IN_SNPRINTF_CHK:
    case BUILT_IN_VSNPRINTF_CHK:
        return {1, 3};
    case BUILT_IN_STRCPY_CHK:
    case BUILT_IN_STPCPY_CHK:
    case BUILT_IN_STRCAT_CHK:
    case BUILT_IN_SPRINTF_CHK:
    case BUILT_IN_VSPRINTF_CHK:
        return {-1, 2};
    case BUILT_IN_STRNCAT_CHK:
        return {-1, 3};
    default:
        return {-1, -1};
    }
}
