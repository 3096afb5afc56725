#include "plugin/edit/emit.h"

#include "plugin/read/operations.h"

#include "gimplify.h"

namespace
{

/* For integers and pointers. */
tree plain_type(const range_type *type)
{
    if (type->precision == 1 && !type->is_signed)
        return boolean_type_node;
    tree standard[][2] = {{unsigned_char_type_node, signed_char_type_node},
                          {unsigned_type_node, integer_type_node},
                          {short_unsigned_type_node, short_integer_type_node},
                          {long_unsigned_type_node, long_integer_type_node}};
    for (tree *pair : standard)
        if (TYPE_PRECISION(pair[0]) == type->precision)
            return pair[type->is_signed];
    return unusual_integer_type(type->precision, type->is_signed);
}

/* A type that holds both values exactly, and every double. */
tree common_real_type(tree a, tree b)
{
    tree widest = double_type_node;
    for (tree type : {TREE_TYPE(a), TREE_TYPE(b)})
        if (significand_size(TYPE_MODE(type)) > significand_size(TYPE_MODE(widest)))
            widest = type;
    return widest;
}

tree_code tree_code_for(opcode code)
{
    switch (code) {
#define TRANSLATE(ours, theirs)                                                                    \
    case ours:                                                                                     \
        return theirs;
        SHARED_OPERATORS(TRANSLATE)
#undef TRANSLATE
    default:
        internal_error("ranger: cannot emit the operator %qs", op_name(code));
    }
}

/* For a comparison that raises an exception on any NaN, its inverse, which does not. */
tree_code quiet_inverse(tree_code code)
{
    switch (code) {
    case LT_EXPR:
        return UNGE_EXPR;
    case LE_EXPR:
        return UNGT_EXPR;
    case GT_EXPR:
        return UNLE_EXPR;
    case GE_EXPR:
        return UNLT_EXPR;
    case LTGT_EXPR:
        return UNEQ_EXPR;
    default:
        return ERROR_MARK;
    }
}

right_side copy_of(tree value)
{
    return {TREE_CODE(value), TREE_TYPE(value), {value}};
}

tree leaf_value(const ir_node *leaf)
{
    if (leaf->value)
        return unshare_expr(gcc_value(leaf));
    if (leaf->op.type->kind == TYPE_FLOAT)
        return build_real(double_type_node, double_to_real(leaf->known->real.low));
    return num_to_tree(plain_type(leaf->op.type), irange_low(leaf->known));
}

} // namespace

void emitter::append(gimple *statement)
{
    gimple_set_location(statement, location);
    if (use == FOR_CLAIM)
        gimple_set_no_warning(statement, true);
    gimple_seq_add_stmt_without_update(&code, statement);
}

tree emitter::assign(const right_side &source)
{
    if (get_gimple_rhs_class(source.code) == GIMPLE_SINGLE_RHS)
        return source.operands[0];
    tree name = make_ssa_name(source.type);
    append(gimple_build_assign(name, source.code, source.operands[0], source.operands[1],
                               source.operands[2]));
    return name;
}

tree emitter::disguise(tree value)
{
    auto operand = [](const char *constraint, tree name) {
        vec<tree, va_gc> *list = nullptr;
        tree text = build_string(strlen(constraint) + 1, constraint);
        vec_safe_push(list, build_tree_list(build_tree_list(NULL_TREE, text), name));
        return list;
    };
    tree result = make_ssa_name(TREE_TYPE(value));
    gasm *copy =
        gimple_build_asm_vec("", operand("0", value), operand("=r", result), nullptr, nullptr);
    SSA_NAME_DEF_STMT(result) = copy;
    append(copy);
    return result;
}

right_side emitter::conversion(tree type, tree operand)
{
    /* A conversion that depends on the rounding mode does not fold. */
    tree folded = CONSTANT_CLASS_P(operand) ? fold_convert(type, operand) : NULL_TREE;
    if (folded && CONSTANT_CLASS_P(folded))
        return copy_of(TREE_OVERFLOW_P(folded) ? drop_tree_overflow(folded) : folded);
    tree source_type = TREE_TYPE(operand);
    if (useless_type_conversion_p(type, source_type))
        return copy_of(operand);
    /* GIMPLE cannot convert a pointer directly to a wider integer. */
    if (POINTER_TYPE_P(source_type) && TYPE_PRECISION(type) > TYPE_PRECISION(source_type))
        operand = assign({NOP_EXPR, unsigned_type_for(source_type), {operand}});
    if (SCALAR_FLOAT_TYPE_P(type) == SCALAR_FLOAT_TYPE_P(source_type))
        return {NOP_EXPR, type, {operand}};
    return {SCALAR_FLOAT_TYPE_P(type) ? FLOAT_EXPR : FIX_TRUNC_EXPR, type, {operand}};
}

right_side emitter::all_but_last(const ir_expr *expr, tree type)
{
    const right_side step = last_step(expr);
    const bool is_copy = get_gimple_rhs_class(step.code) == GIMPLE_SINGLE_RHS;
    if (!is_copy && useless_type_conversion_p(type, step.type))
        return step;
    return conversion(type, assign(step));
}

tree emitter::value(const ir_expr *expr, tree type)
{
    return assign(all_but_last(expr, type));
}

tree emitter::own_value(const ir_expr *expr)
{
    return assign(last_step(expr));
}

tree emitter::plain_value(const ir_expr *expr)
{
    return value(expr, plain_type(expr->op.type));
}

right_side emitter::compare(const ir_expr *expr)
{
    const tree_code test = tree_code_for(expr->op.code);
    const range_type *compared = expr->operands[0]->op.type;
    tree a = own_value(expr->operands[0]), b = own_value(expr->operands[1]);
    tree type;
    if (compared->kind == TYPE_FLOAT)
        type = common_real_type(a, b);
    else if (compared->kind == TYPE_POINTER && use == FOR_PROGRAM)
        type = TREE_TYPE(POINTER_TYPE_P(TREE_TYPE(a)) ? a : b);
    else
        type = plain_type(compared);
    a = assign(conversion(type, a));
    b = assign(conversion(type, b));
    if (compared->kind != TYPE_FLOAT || use == FOR_PROGRAM || quiet_inverse(test) == ERROR_MARK)
        return {test, boolean_type_node, {a, b}};
    tree inverse = assign({quiet_inverse(test), boolean_type_node, {a, b}});
    return {EQ_EXPR, boolean_type_node, {inverse, boolean_false_node}};
}

right_side emitter::copy_sign(const ir_expr *expr)
{
    tree magnitude = own_value(expr->operands[0]), sign = own_value(expr->operands[1]);
    const machine_mode mode = TYPE_MODE(common_real_type(magnitude, sign));
    for (built_in_function name : {BUILT_IN_COPYSIGN, BUILT_IN_COPYSIGNL, BUILT_IN_COPYSIGNF128}) {
        tree callee = builtin_decl_explicit(name);
        tree type = callee ? TREE_TYPE(TREE_TYPE(callee)) : void_type_node;
        if (TYPE_MODE(type) != mode)
            continue;
        magnitude = assign(conversion(type, magnitude));
        sign = assign(conversion(type, sign));
        gcall *call = gimple_build_call(callee, 2, magnitude, sign);
        gimple_call_set_lhs(call, make_ssa_name(type));
        append(call);
        return copy_of(gimple_call_lhs(call));
    }
    failed = true;
    return copy_of(magnitude);
}

right_side emitter::overflow_flag(internal_fn arithmetic, const ir_expr *expr)
{
    tree type = plain_type(expr->op.type);
    tree a = plain_value(expr->operands[0]), b = plain_value(expr->operands[1]);
    gcall *call = gimple_build_call_internal(arithmetic, 2, a, b);
    gimple_call_set_lhs(call, make_ssa_name(build_complex_type(type)));
    append(call);
    tree flag = make_ssa_name(type);
    append(gimple_build_assign(flag, build1(IMAGPART_EXPR, type, gimple_call_lhs(call))));
    return copy_of(flag);
}

right_side emitter::last_step(const ir_expr *expr)
{
    if (expr->value) {
        tree leaf = leaf_value(expr->value);
        const bool is_integer = TREE_CODE(leaf) == SSA_NAME && INTEGRAL_TYPE_P(TREE_TYPE(leaf)) &&
                                TYPE_PRECISION(TREE_TYPE(leaf)) <= BITS_PER_WORD;
        return copy_of(disguises_inputs && is_integer ? disguise(leaf) : leaf);
    }
    const opcode what = expr->op.code;
    const ir_expr *const *operands = expr->operands;
    if (what == OP_COPYSIGN)
        return copy_sign(expr);
    if (expr->op.type->kind == TYPE_FLOAT)
        internal_error("ranger: cannot emit the floating-point operator %qs", op_name(what));

    tree type = plain_type(expr->op.type);
    if (op_relation(what) != REL_NONE) {
        const right_side test = compare(expr);
        return type == test.type ? test : conversion(type, assign(test));
    }
    switch (what) {
    case OP_CONVERT:
        return conversion(type, own_value(operands[0]));
    case OP_ABSU:
        return {ABSU_EXPR, type, {plain_value(operands[0])}};
    case OP_SHL:
    case OP_SHR:
    case OP_ROTATE_LEFT:
    case OP_ROTATE_RIGHT:
        return {tree_code_for(what), type, {value(operands[0], type), plain_value(operands[1])}};
    case OP_ADD_OVERFLOWS:
        return overflow_flag(IFN_ADD_OVERFLOW, expr);
    case OP_SUB_OVERFLOWS:
        return overflow_flag(IFN_SUB_OVERFLOW, expr);
    case OP_MUL_OVERFLOWS:
        return overflow_flag(IFN_MUL_OVERFLOW, expr);
    case OP_SELECT: {
        tree chooser = plain_value(operands[0]);
        tree zero = build_zero_cst(TREE_TYPE(chooser));
        tree condition = assign({NE_EXPR, boolean_type_node, {chooser, zero}});
        return {COND_EXPR, type, {condition, value(operands[1], type), value(operands[2], type)}};
    }
    default: {
        right_side step = {tree_code_for(what), type, {}};
        for (unsigned i = 0; i < op_arity(what); i++)
            step.operands[i] = value(operands[i], type);
        return step;
    }
    }
}
