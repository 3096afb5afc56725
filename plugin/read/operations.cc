#include "plugin/read/operations.h"
#include "plugin/read/survey.h"

#include "plugin/read/known.h"

#include "builtins.h"
#include "tree-dfa.h"

namespace
{

/* The most uses of a pointer that are searched for its loop's exit test. */
enum { MAX_USES = 16 };

bool is_integer(const ir_node *operand)
{
    return operand->op.type->kind == TYPE_INTEGER;
}

bool is_comparison(opcode code)
{
    return op_relation(code) != REL_NONE;
}

/* Whether the operands have the types that range-ops/ops.h requires; GIMPLE is looser.  No operand
   is null. */
bool has_promised_types(const decoded_operation &decoded)
{
    const range_type *type = decoded.op.type;
    const ir_node *first = decoded.operands[0], *last = decoded.operands[decoded.count - 1];
    const bool gives_integer = type->kind == TYPE_INTEGER;
    const bool all_alike = first->op.type == type && last->op.type == type;
    switch (decoded.op.code) {
    case OP_CONVERT:
        return true;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_SQUARE:
        return gives_integer ? is_integer(first) && is_integer(last)
                             : type->kind == TYPE_FLOAT && all_alike;
    case OP_ADD_OVERFLOWS:
    case OP_SUB_OVERFLOWS:
    case OP_MUL_OVERFLOWS:
        return gives_integer && is_integer(first) && is_integer(decoded.operands[1]);
    case OP_SHL:
    case OP_SHR:
    case OP_ROTATE_LEFT:
    case OP_ROTATE_RIGHT:
        return gives_integer && first->op.type == type && is_integer(last);
    case OP_SELECT:
        return is_integer(first) && decoded.operands[1]->op.type == type && last->op.type == type;
    case OP_POINTER_PLUS:
        return first->op.type == type && last->op.type->precision == type->precision;
    case OP_POINTER_DIFF:
        return first->op.type == last->op.type && first->op.type->precision == type->precision;
    case OP_ABSU:
    case OP_CLZ:
    case OP_CTZ:
    case OP_FFS:
    case OP_CLRSB:
    case OP_POPCOUNT:
    case OP_PARITY:
        return gives_integer && is_integer(first);
    case OP_SIGNBIT:
        return gives_integer && first->op.type->kind == TYPE_FLOAT;
    case OP_FMA:
        return all_alike && decoded.operands[1]->op.type == type;
    default:
        return is_comparison(decoded.op.code) ? gives_integer && first->op.type == last->op.type
                                              : all_alike;
    }
}

/* Finishes an operation whose operands are filled in.  False if the engine cannot take it. */
bool accept(decoded_operation *decoded)
{
    for (unsigned i = 0; i < decoded->count; i++)
        if (!decoded->operands[i])
            return false;
    if (decoded->op.code == OP_MUL && decoded->operands[0] == decoded->operands[1]) {
        decoded->op.code = OP_SQUARE;
        decoded->count = 1;
    }
    return has_promised_types(*decoded);
}

/* -ftrapv works through library functions, which exist only for these types. */
bool has_trapping_arithmetic(tree type)
{
    return TREE_CODE(type) == INTEGER_TYPE && type_has_mode_precision_p(type) &&
           TYPE_PRECISION(type) >= TYPE_PRECISION(integer_type_node) &&
           TYPE_PRECISION(type) <= 2U * BITS_PER_WORD;
}

overflow_rule unchecked_overflow(tree type)
{
    return TYPE_OVERFLOW_UNDEFINED(type) && !TYPE_OVERFLOW_SANITIZED(type) ? OVERFLOW_UNDEFINED
                                                                           : OVERFLOW_WRAPS;
}

overflow_rule signed_overflow(opcode code, tree type)
{
    if (host_needs(WRAP_TINY_PRODUCTS) && code == OP_MUL && TYPE_PRECISION(type) <= 2)
        return OVERFLOW_WRAPS;
    switch (code) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_NEGATE:
    case OP_ABS:
        if (TYPE_OVERFLOW_TRAPS(type))
            return has_trapping_arithmetic(type) ? OVERFLOW_TRAPS : OVERFLOW_REPORTS;
        /* The sanitizer has instrumented all such arithmetic that may overflow, so what is left
           does not. */
        if (code != OP_ABS && TYPE_OVERFLOW_UNDEFINED(type) && type_has_mode_precision_p(type))
            return OVERFLOW_UNDEFINED;
        break;
    case OP_DIV:
    case OP_FLOOR_DIV:
    case OP_CEIL_DIV:
    case OP_ROUND_DIV:
    case OP_EXACT_DIV:
    case OP_MOD:
    case OP_FLOOR_MOD:
    case OP_CEIL_MOD:
    case OP_ROUND_MOD:
        break;
    default:
        return OVERFLOW_WRAPS;
    }
    return unchecked_overflow(type);
}

overflow_rule pointer_overflow(const function_view &view)
{
    const bool may_wrap = flag_wrapv_pointer || (flag_sanitize & SANITIZE_POINTER_OVERFLOW);
    return view.null_is_invalid && !may_wrap ? OVERFLOW_UNDEFINED : OVERFLOW_WRAPS;
}

/* Whether USER is the only exit test of CYCLE, and goes on while POINTER is beyond some limit in
   the direction in which it moves. */
bool runs_away(const class loop *cycle, const gimple *user, tree pointer, bool rises)
{
    const gcond *test = dyn_cast<const gcond *>(user);
    if (!test || gimple_bb(test)->loop_father != cycle)
        return false;
    const tree_code code = gimple_cond_code(test);
    if (code == EQ_EXPR || code == NE_EXPR)
        return false;
    edge if_true, if_false;
    extract_true_false_edges_from_block(gimple_bb(test), &if_true, &if_false);
    const bool is_above =
        (code == GT_EXPR || code == GE_EXPR) == (gimple_cond_lhs(test) == pointer);
    if (!loop_exit_edge_p(cycle, is_above == rises ? if_false : if_true))
        return false;
    return loops_state_satisfies_p(LOOPS_NEED_FIXUP) || get_loop_exit_edges(cycle).length() == 1;
}

/* Whether STEP moves a pointer in a loop that can end only when that pointer wraps around.  That is
   undefined, but GCC lets such a loop end. */
bool must_wrap(const gassign *step)
{
    tree before = gimple_assign_rhs1(step), amount = gimple_assign_rhs2(step);
    const class loop *cycle = gimple_bb(step)->loop_father;
    if (!cycle || TREE_CODE(before) != SSA_NAME || TREE_CODE(amount) != INTEGER_CST ||
        !is_a<gphi *>(SSA_NAME_DEF_STMT(before)) ||
        gimple_bb(SSA_NAME_DEF_STMT(before)) != cycle->header)
        return false;
    for (tree pointer : {before, gimple_assign_lhs(step)}) {
        unsigned uses_left = MAX_USES;
        imm_use_iterator uses;
        use_operand_p use;
        FOR_EACH_IMM_USE_FAST (use, uses, pointer) {
            if (runs_away(cycle, USE_STMT(use), pointer, !tree_int_cst_sign_bit(amount)))
                return true;
            if (!is_gimple_debug(USE_STMT(use)) && !--uses_left)
                break;
        }
    }
    return false;
}

/* Subtracting a constant pointer is an old way to convert an address to an integer, and may give
   either sign. */
overflow_rule difference_overflow(const function_view &view, const gassign *difference)
{
    const bool has_constant = TREE_CODE(gimple_assign_rhs1(difference)) == INTEGER_CST ||
                              TREE_CODE(gimple_assign_rhs2(difference)) == INTEGER_CST;
    return has_constant || flag_wrapv_pointer || view.ir.has_early_tests
               ? OVERFLOW_WRAPS
               : unchecked_overflow(TREE_TYPE(gimple_assign_lhs(difference)));
}

/* Decodes `&p->member` or `&p->array[i]` as pointer arithmetic. */
bool decode_address(function_view &view, tree object, const range_type *type,
                    decoded_operation *decoded)
{
    tree base = get_base_address(object);
    if (!base || TREE_CODE(base) != MEM_REF || TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME)
        return false;
    const range_type *offsets = type_integer(type->pool, type->precision, false);
    poly_int64 inner_offset;
    HOST_WIDE_INT bytes;
    ir_node *offset;
    if (get_addr_base_and_unit_offset(object, &inner_offset) && inner_offset.is_constant(&bytes) &&
        TREE_CODE(TREE_OPERAND(base, 1)) == INTEGER_CST) {
        const num total = tree_to_num(type_arena(type), TREE_OPERAND(base, 1)) + bytes;
        offset = view.number(offsets, total & offsets->mask);
    } else {
        offset = unknown_value(offsets);
    }
    *decoded = {{type, OP_POINTER_PLUS, pointer_overflow(view)},
                2,
                {view.node_for(TREE_OPERAND(base, 0)), offset},
                true};
    return accept(decoded);
}

/* The value or the flag of an overflow built-in, which returns both as one complex number. */
bool decode_overflow_part(function_view &view, tree part, const range_type *type,
                          decoded_operation *decoded)
{
    tree pair = TREE_OPERAND(part, 0);
    const gcall *call =
        TREE_CODE(pair) == SSA_NAME ? dyn_cast<gcall *>(SSA_NAME_DEF_STMT(pair)) : nullptr;
    if (!call || !gimple_call_internal_p(call))
        return false;
    const bool is_flag = TREE_CODE(part) == IMAGPART_EXPR;
    opcode code;
    switch (gimple_call_internal_fn(call)) {
    case IFN_ADD_OVERFLOW:
        code = is_flag ? OP_ADD_OVERFLOWS : OP_ADD;
        break;
    case IFN_SUB_OVERFLOW:
        code = is_flag ? OP_SUB_OVERFLOWS : OP_SUB;
        break;
    case IFN_MUL_OVERFLOW:
        code = is_flag ? OP_MUL_OVERFLOWS : OP_MUL;
        break;
    default:
        return false;
    }
    ir_node *a = view.node_for(gimple_call_arg(call, 0));
    ir_node *b = view.node_for(gimple_call_arg(call, 1));
    *decoded = {{type, code, OVERFLOW_WRAPS},
                op_arity(code),
                {a, b, is_flag ? unknown_value(type) : nullptr},
                true};
    return accept(decoded) && !((a->flags | b->flags) & IR_ABNORMAL);
}

opcode opcode_for_internal(internal_fn callee)
{
    switch (callee) {
    case IFN_UBSAN_CHECK_ADD:
        return OP_ADD;
    case IFN_UBSAN_CHECK_SUB:
        return OP_SUB;
    case IFN_UBSAN_CHECK_MUL:
        return OP_MUL;
    case IFN_BUILTIN_EXPECT:
        return OP_CONVERT;
    case IFN_NEARBYINT:
        return OP_RINT;
#define SAME_NAME(name)                                                                            \
    case IFN_##name:                                                                               \
        return OP_##name
        SAME_NAME(CLZ);
        SAME_NAME(CTZ);
        SAME_NAME(FFS);
        SAME_NAME(CLRSB);
        SAME_NAME(POPCOUNT);
        SAME_NAME(PARITY);
        SAME_NAME(SIGNBIT);
        SAME_NAME(COPYSIGN);
        SAME_NAME(SQRT);
        SAME_NAME(FMIN);
        SAME_NAME(FMAX);
        SAME_NAME(FMA);
        SAME_NAME(SIN);
        SAME_NAME(COS);
        SAME_NAME(FLOOR);
        SAME_NAME(CEIL);
        SAME_NAME(TRUNC);
        SAME_NAME(ROUND);
        SAME_NAME(RINT);
#undef SAME_NAME
    default:
        return OPCODE_COUNT;
    }
}

opcode opcode_for_call(const gcall *call, combined_fn callee)
{
    switch (callee) {
    case CFN_LAST:
        return OPCODE_COUNT;
    case CFN_BUILT_IN_EXPECT:
    case CFN_BUILT_IN_EXPECT_WITH_PROBABILITY:
    case CFN_BUILT_IN_ASSUME_ALIGNED:
        return OP_CONVERT;
    case CFN_BUILT_IN_BSWAP16:
    case CFN_BUILT_IN_BSWAP32:
    case CFN_BUILT_IN_BSWAP64:
    case CFN_BUILT_IN_BSWAP128:
        return OP_BSWAP;
    default:
        return opcode_for_internal(internal_fn_p(callee)
                                       ? as_internal_fn(callee)
                                       : associated_internal_fn(gimple_call_fndecl(call)));
    }
}

/* What CALL, which counts leading or trailing zeros, may give for zero. */
range counts_at_zero(const gcall *call, const range_type *type)
{
    int count = 0;
    if (count_at_zero(call, &count))
        return irange_constant(type, count);
    return sanitizer_returns(flag_sanitize & SANITIZE_BUILTIN) || has_returning_handlers()
               ? type->varying
               : type->empty;
}

} // namespace

opcode opcode_for(tree_code code)
{
    switch (code) {
#define TRANSLATE(ours, theirs)                                                                    \
    case theirs:                                                                                   \
        return ours;
        SHARED_OPERATORS(TRANSLATE)
#undef TRANSLATE
    case SSA_NAME:
    case INTEGER_CST:
    case REAL_CST:
    case PAREN_EXPR:
    case NOP_EXPR:
    case CONVERT_EXPR:
    case FLOAT_EXPR:
    case FIX_TRUNC_EXPR:
        return OP_CONVERT;
    case WIDEN_MULT_EXPR:
        return OP_MUL;
    case RDIV_EXPR:
        return OP_DIV;
    case COND_EXPR:
        return OP_SELECT;
    case POINTER_PLUS_EXPR:
        return OP_POINTER_PLUS;
    case POINTER_DIFF_EXPR:
        return OP_POINTER_DIFF;
    default:
        return OPCODE_COUNT;
    }
}

bool decode_assignment(function_view &view, const gassign *assignment, const range_type *type,
                       decoded_operation *decoded)
{
    const tree_code source_code = gimple_assign_rhs_code(assignment);
    tree first = gimple_assign_rhs1(assignment);
    if (source_code == ADDR_EXPR)
        return decode_address(view, TREE_OPERAND(first, 0), type, decoded);
    if (source_code == REALPART_EXPR || source_code == IMAGPART_EXPR)
        return decode_overflow_part(view, first, type, decoded);
    const opcode code = opcode_for(source_code);
    if (code == OPCODE_COUNT)
        return false;

    *decoded = {{type, code, OVERFLOW_WRAPS}, gimple_num_ops(assignment) - 1, {}, false};
    for (unsigned i = 0; i < decoded->count; i++)
        decoded->operands[i] = view.node_for(gimple_op(assignment, i + 1));
    /* In some versions of GCC the condition may be a comparison, rather than an SSA name. */
    if (code == OP_SELECT && COMPARISON_CLASS_P(first))
        decoded->operands[0] = unknown_value(type_boolean(type->pool));

    tree result_type = TREE_TYPE(gimple_assign_lhs(assignment));
    if (code == OP_POINTER_PLUS)
        decoded->op.overflow = must_wrap(assignment) || may_end_walk(view, assignment)
                                   ? OVERFLOW_WRAPS
                                   : pointer_overflow(view);
    else if (code == OP_POINTER_DIFF)
        decoded->op.overflow = difference_overflow(view, assignment);
    else if (type->kind == TYPE_INTEGER && type->is_signed && !view.ir.expects_overflow)
        decoded->op.overflow = signed_overflow(code, result_type);
    return !(is_mask_type(result_type) && is_comparison(code)) && accept(decoded);
}

bool decode_call(function_view &view, const gcall *call, combined_fn callee, const range_type *type,
                 decoded_operation *decoded)
{
    const opcode code = opcode_for_call(call, callee);
    if (code == OPCODE_COUNT)
        return false;
    const bool counts_zeros = op_is_bit_scan(code);
    const unsigned argument_count = op_arity(code) - counts_zeros;
    if (gimple_call_num_args(call) < argument_count)
        return false;

    const bool is_fixed_form = code == OP_CONVERT || gimple_vuse(call);
    *decoded = {{type, code, OVERFLOW_WRAPS}, op_arity(code), {}, is_fixed_form};
    for (unsigned i = 0; i < argument_count; i++)
        decoded->operands[i] = view.node_for(gimple_call_arg(call, i));
    if (counts_zeros)
        decoded->operands[1] = ir_make_constant(counts_at_zero(call, type), nullptr);
    if (is_overflow_check(call))
        decoded->op.overflow =
            sanitizer_returns(SANITIZE_SI_OVERFLOW) ? OVERFLOW_REPORTS : OVERFLOW_TRAPS;
    return accept(decoded);
}
