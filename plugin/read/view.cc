#include "plugin/read/view.h"

#include "plugin/read/blocks.h"
#include "plugin/read/checks.h"
#include "plugin/read/known.h"
#include "plugin/read/loop-bounds.h"
#include "plugin/read/places.h"
#include "plugin/read/program.h"
#include "plugin/read/survey.h"

#include "internal-fn.h"

#include <float.h>

namespace
{

const range_type *translate_real_type(range_pool *pool, tree type)
{
    if (flags_change_float_results())
        return nullptr;
    const real_format *format = REAL_MODE_FORMAT(TYPE_MODE(type));
    if (format->b != 2 || !format->has_inf || !format->has_nans || !format->has_signed_zero ||
        !format->has_denorm || MODE_COMPOSITE_P(TYPE_MODE(type)))
        return nullptr;
    const flt_eval_method method = targetm.c.excess_precision(EXCESS_PRECISION_TYPE_IMPLICIT);
    const bool keeps_float =
        method == FLT_EVAL_METHOD_PROMOTE_TO_FLOAT || method == FLT_EVAL_METHOD_PROMOTE_TO_FLOAT16;
    const bool is_narrow = format->p < REAL_MODE_FORMAT(TYPE_MODE(float_type_node))->p;
    return type_float(pool, {format->p, format->emin, format->emax, is_narrow || !keeps_float,
                             flag_rounding_math != 0, format->p <= DBL_MANT_DIG});
}

bool target_fuses_products()
{
    for (tree type : {float_type_node, double_type_node, long_double_type_node})
        if (direct_internal_fn_supported_p(IFN_FMA, type, OPTIMIZE_FOR_BOTH))
            return true;
    return false;
}

bool is_parameter(tree name)
{
    tree variable = SSA_NAME_VAR(name);
    return variable && (TREE_CODE(variable) == PARM_DECL ||
                        (TREE_CODE(variable) == RESULT_DECL && DECL_BY_REFERENCE(variable)));
}

bool dominates(const ir_block *above, const ir_block *below)
{
    return dominated_by_p(CDI_DOMINATORS, gcc_block(below), gcc_block(above));
}

unsigned user_blocks(const ir_node *name, ir_block **blocks, unsigned limit)
{
    function_view &view = view_of(name->block);
    /* Later repeats of the name (plugin/warnings/repeats.cc) count as uses, and GCC does not list
       those. */
    if (view.hooks && !has_zero_uses(gcc_value(name)))
        return limit + 1;
    unsigned count = 0;
    imm_use_iterator uses;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, uses, gcc_value(name)) {
        if (is_gimple_debug(USE_STMT(use)))
            continue;
        if (count == limit)
            return limit + 1;
        blocks[count++] = view.block_for(gimple_bb(USE_STMT(use)));
    }
    return count;
}

void print_value(FILE *out, const ir_node *node)
{
    if (node->value)
        print_generic_expr(out, gcc_value(node), TDF_SLIM);
    else if (irange_is_constant(ir_known(node)))
        num_print(out, irange_low(node->known));
    else
        range_print(out, ir_known(node));
}

void print_type(FILE *out, const ir_node *node)
{
    /* A node that has a type but no value is a condition. */
    print_generic_expr(out, node->value ? TREE_TYPE(gcc_value(node)) : boolean_type_node, TDF_SLIM);
}

void print_statement(FILE *out, const ir_node *node)
{
    if (!node->statement) {
        print_value(out, node);
        return;
    }
    pretty_printer printer;
    pp_gimple_stmt_1(&printer, gcc_statement(node), 0, TDF_SLIM);
    for (const char *letter = pp_formatted_text(&printer); *letter; letter++)
        fputc(*letter == '\n' ? ' ' : *letter, out);
}

const ir_reader gimple_reader = {
    .read_block = read_block,
    .read_name = read_name,
    .successor = successor,
    .dominates = dominates,
    .user_blocks = user_blocks,
    .is_unreachable = [](const ir_edge *way) { return is_unreachable(gcc_block(way->to)); },
    .latch_bound = latch_bound,
    .print_value = print_value,
    .print_type = print_type,
    .print_statement = print_statement,
};

} // namespace

bool is_unreachable(basic_block block)
{
    return !EDGE_COUNT(block->succs) && gimple_seq_unreachable_p(bb_seq(block));
}

function_view::function_view(function *fun, bool has_claims)
    : fun(fun), null_is_invalid(flag_delete_null_pointer_checks &&
                                !targetm.addr_space.zero_address_valid(ADDR_SPACE_GENERIC)),
      has_claims(has_claims)
{
    /* With -fchecking, calculate_dominance_info would verify the whole existing tree. */
    if (dom_info_state(fun, CDI_DOMINATORS) != DOM_OK)
        calculate_dominance_info(CDI_DOMINATORS);
    ir_open(&ir, &gimple_reader, this);
    ir.memory = &gimple_memory_reader;
    ir.calls = &gimple_call_reader;
    ir.block_limit = last_basic_block_for_fn(fun);
    ir.name_limit = vec_safe_length(SSANAMES(fun));
    ir.checks = &gimple_checks;
    ir.has_overflow_checks = flags_check_overflow();
    ir.checks_fold_away = flag_trapv;
    ir.statements_throw = fun->can_throw_non_call_exceptions;
    ir.has_shift_checks = active_sanitizers() & SANITIZE_SHIFT_BASE;
    ir.survives_faults = faults_are_survived();
    ir.fuses_products = flag_fp_contract_mode == FP_CONTRACT_FAST && target_fuses_products();
    ir.trusts_printf = flag_printf_return_value;
    ir.int_precision = TYPE_PRECISION(integer_type_node);
    ir.pointer_precision = TYPE_PRECISION(ptr_type_node);
    ir.entry = block_for(ENTRY_BLOCK_PTR_FOR_FN(fun));
}

function_view::~function_view()
{
    ir_close(&ir);
}

const range_type *function_view::translate_type(tree type)
{
    if (INTEGRAL_TYPE_P(type))
        return type_integer(&ir.pool, TYPE_PRECISION(type), !TYPE_UNSIGNED(type));
    /* Other address spaces have their own null pointers and conversions. */
    if (POINTER_TYPE_P(type) && ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(type))))
        return type_pointer(&ir.pool, TYPE_PRECISION(type));
    /* Folding would remove operations whose exceptions the program can observe. */
    if (!SCALAR_FLOAT_TYPE_P(type) || (float_exceptions_matter() && !is_never_edited))
        return nullptr;
    return translate_real_type(&ir.pool, type);
}

ir_node *function_view::make_name(tree name)
{
    const range_type *type = type_for(TREE_TYPE(name));
    if (!type)
        return nullptr;
    const gimple *definition = SSA_NAME_DEF_STMT(name);
    const bool is_default = SSA_NAME_IS_DEFAULT_DEF(name);
    /* GCC may have reused a piece of an assertion in the program proper. */
    if (!is_default && is_claim_code(definition))
        return unknown_value(type);

    ir_block *block = is_default ? ir.entry : block_for(gimple_bb(definition));
    ir_node *node = ir_make_name(block, SSA_NAME_VERSION(name), type, name);
    node->flags = (SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name) ? IR_ABNORMAL : 0) |
                  (has_single_use(name) ? IR_SINGLE_USE : 0);
    if (is_default && is_parameter(name)) {
        node->kind = IR_PARAMETER;
        node->known = known_of_parameter(*this, name, type);
    } else if (is_default) {
        node->kind = IR_UNDEFINED;
    }
    return node;
}

ir_node *function_view::number(const range_type *type, num value)
{
    /* The hash uses no address, so that the same nodes are shared in every run. */
    ir_node *&entry = numbers[(unsigned(value) + type->precision / 2) % CACHE_SIZE];
    if (!entry || entry->op.type != type || irange_low(entry->known) != value)
        entry = ir_make_constant(irange_constant(type, value), nullptr);
    return entry;
}

ir_node *function_view::constant_for(tree value)
{
    const range_type *type = type_for(TREE_TYPE(value));
    if (!type)
        return nullptr;
    switch (TREE_CODE(value)) {
    case INTEGER_CST: {
        ir_node *node = number(type, wide_to_num(type, wi::to_wide(value)));
        node->value = value;
        return node;
    }
    case REAL_CST:
        return ir_make_constant(real_to_range(type, TREE_REAL_CST(value)), value);
    case ADDR_EXPR:
        return ir_make_constant(known_of_address(*this, value, type), value);
    default:
        return nullptr;
    }
}

range function_view::pointers(const range_type *type, bool nonnull, unsigned alignment,
                              unsigned offset)
{
    range all = nonnull ? type->nonzero : type->varying;
    /* GCC says that any function's address is even, although it aligns only member functions. */
    if (alignment <= 2)
        return all;
    const known_bits bits = {offset, type->mask & -num(alignment)};
    const unsigned logarithm = ctz_hwi(alignment);
    if (offset || logarithm >= CACHED_ALIGNMENTS)
        return irange_with_bits(all, bits);
    range &entry = aligned_pointers[nonnull][logarithm];
    if (!entry || entry->type != type)
        entry = irange_with_bits(all, bits);
    return entry;
}
