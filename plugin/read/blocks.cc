#include "plugin/read/blocks.h"

#include "plugin/edit/keepers.h"
#include "plugin/read/assembly.h"
#include "plugin/read/assumptions.h"
#include "plugin/read/known.h"
#include "plugin/read/operations.h"

namespace
{

bool is_tracked_condition(function_view &view, const gcond *condition)
{
    tree a = gimple_cond_lhs(condition), b = gimple_cond_rhs(condition);
    const range_type *type = view.type_for(TREE_TYPE(a));
    return type && type == view.type_for(TREE_TYPE(b)) &&
           EDGE_COUNT(gimple_bb(condition)->succs) == 2 && !view.is_claim_code(condition);
}

tree case_high(tree label)
{
    return CASE_HIGH(label) ? CASE_HIGH(label) : CASE_LOW(label);
}

bool is_tracked_switch(function_view &view, const gswitch *choice)
{
    const range_type *type = view.type_for(TREE_TYPE(gimple_switch_index(choice)));
    const unsigned last = gimple_switch_num_labels(choice) - 1;
    if (!type || !last)
        return false;
    /* The labels are sorted, and their type may differ from the index's. */
    arena *memory = type_arena(type);
    return num_le(type->min, tree_to_num(memory, CASE_LOW(gimple_switch_label(choice, 1)))) &&
           num_le(tree_to_num(memory, case_high(gimple_switch_label(choice, last))), type->max);
}

ir_edge_kind kind_of_edge(function_view &view, edge way)
{
    if (way->flags & EDGE_COMPLEX)
        return EDGE_IRREGULAR;
    const gimple *last = gsi_stmt(gsi_last_bb(way->src));
    if (!last)
        return EDGE_ALWAYS;
    switch (gimple_code(last)) {
    case GIMPLE_COND:
        if (!is_tracked_condition(view, as_a<const gcond *>(last)))
            return EDGE_ALWAYS;
        return way->flags & EDGE_TRUE_VALUE ? EDGE_IF_TRUE : EDGE_IF_FALSE;
    case GIMPLE_SWITCH:
        return is_tracked_switch(view, as_a<const gswitch *>(last)) ? EDGE_IF_CASE : EDGE_ALWAYS;
    case GIMPLE_ASM:
        return gimple_asm_nlabels(as_a<const gasm *>(last)) ? EDGE_IRREGULAR : EDGE_ALWAYS;
    default:
        return EDGE_ALWAYS;
    }
}

/* Whether a sparse view may leave the statement out until its name is asked for. */
bool can_wait(const gimple *statement)
{
    const gcall *call = dyn_cast<const gcall *>(statement);
    return is_gimple_assign(statement) ||
           (call && !is_overflow_check(call) && !is_assumption(call));
}

class block_reader
{
  public:
    explicit block_reader(ir_block *block) : view(view_of(block)), block(block)
    {
    }

    void read()
    {
        basic_block source = gcc_block(block);
        read_edges(source);
        for (gphi_iterator at = gsi_start_phis(source); !gsi_end_p(at); gsi_next(&at))
            read_phi(at.phi());
        for (gimple_stmt_iterator at = gsi_start_bb(source); !gsi_end_p(at); gsi_next(&at))
            read_statement(gsi_stmt(at));
    }

    /* For a sparse view: reads a statement that was skipped.  Its assumptions were not skipped. */
    void read_late(gimple *statement)
    {
        is_late = true;
        read_statement(statement);
    }

  private:
    void read_edges(basic_block source);
    void read_phi(gphi *phi);
    void read_statement(gimple *statement);
    bool read_repeat(gimple *statement);
    void read_assignment(gassign *assignment);
    void read_call(gcall *call);
    void read_condition(gcond *condition);
    void read_switch(gswitch *choice);
    void read_return(greturn *exit);
    void read_asm(gasm *code);
    void read_other(gimple *statement);
    void read_assumptions(gimple *statement);

    ir_node *define(tree result);
    ir_node *operand_of_type(tree value, const range_type *type);
    ir_node *append(ir_node *name, ir_kind kind, gimple *statement, ir_node *const *operands,
                    unsigned count);
    void append_operation(ir_node *name, const decoded_operation &decoded, gimple *statement);
    void add_extra_operands(ir_node *node);

    /* Nothing can be assumed after a statement that may throw or jump before it completes. */
    bool takes_assumptions(gimple *statement) const
    {
        return !is_late && !(may_leave_irregularly && stmt_ends_bb_p(statement));
    }

    function_view &view;
    ir_block *const block;
    bool may_leave_irregularly = false, is_late = false;
};

void block_reader::read_edges(basic_block source)
{
    if (block != view.ir.entry)
        block->dominator = view.block_for(get_immediate_dominator(CDI_DOMINATORS, source));
    ir_make_preds(block, EDGE_COUNT(source->preds));
    for (unsigned i = 0; i < block->pred_count; i++) {
        edge way = EDGE_PRED(source, i);
        block->preds[i].from = view.block_for(way->src);
        block->preds[i].kind = kind_of_edge(view, way);
        block->preds[i].handle = way;
    }
    for (edge way : source->succs) {
        block->succ_count += way->dest->index != EXIT_BLOCK;
        may_leave_irregularly |= (way->flags & EDGE_COMPLEX) != 0;
    }
}

/* The node for a statement's RESULT.  Null unless that is a tracked SSA name that has not been
   read. */
ir_node *block_reader::define(tree result)
{
    ir_node *name = result && TREE_CODE(result) == SSA_NAME ? view.node_for(result) : nullptr;
    if (!name || name->kind != IR_UNREAD)
        return nullptr;
    name->known = known_of_name(view, result, name->op.type);
    if (name->known && name->op.type->kind == TYPE_INTEGER && bounds_lag_bits(result, name->known))
        name->flags |= IR_LACKS_BOUNDS;
    return name;
}

ir_node *block_reader::operand_of_type(tree value, const range_type *type)
{
    ir_node *operand = view.node_for(value);
    return operand && operand->op.type == type ? operand : unknown_value(type);
}

ir_node *block_reader::append(ir_node *name, ir_kind kind, gimple *statement,
                              ir_node *const *operands, unsigned count)
{
    ir_node *node = ir_append(block, name, kind, count, statement);
    for (unsigned i = 0; i < count; i++)
        node->operands[i] = operands[i];
    return node;
}

void block_reader::append_operation(ir_node *name, const decoded_operation &decoded,
                                    gimple *statement)
{
    append(name, IR_OPERATION, statement, decoded.operands, decoded.count);
    name->op = decoded.op;
    /* A warning is about the source, so an overflow counts as undefined even if it is checked. */
    if (view.ignores_overflow_checks && overflow_is_checked(name->op.overflow))
        name->op.overflow = OVERFLOW_UNDEFINED;
    /* A statement that may throw must end its block, so it cannot be rewritten as several. */
    if (decoded.is_fixed_form ||
        (view.fun->can_throw_non_call_exceptions && stmt_could_throw_p(view.fun, statement)))
        name->flags |= IR_FIXED_FORM;
}

/* Adds the other integer SSA names that the statement uses, such as array indices. */
void block_reader::add_extra_operands(ir_node *node)
{
    auto_vec<ir_node *, 8> extras;
    ssa_op_iter uses;
    tree used;
    FOR_EACH_SSA_TREE_OPERAND (used, gcc_statement(node), uses, SSA_OP_USE) {
        ir_node *name = INTEGRAL_TYPE_P(TREE_TYPE(used)) ? view.node_for(used) : nullptr;
        bool is_new = name && name->id;
        for (unsigned i = 0; is_new && i < node->arity; i++)
            is_new = node->operands[i] != name;
        if (is_new)
            extras.safe_push(name);
    }
    if (extras.is_empty())
        return;
    node->operand_count = node->arity + extras.length();
    ir_node **operands = ARENA_NEW(ir_arena(&view.ir), ir_node *, node->operand_count);
    for (unsigned i = 0; i < node->operand_count; i++)
        operands[i] = i < node->arity ? node->operands[i] : extras[i - node->arity];
    node->operands = operands;
}

void block_reader::read_phi(gphi *phi)
{
    tree result = gimple_phi_result(phi);
    ir_node *name = virtual_operand_p(result) ? nullptr : define(result);
    if (!name)
        return;
    ir_append(block, name, IR_PHI, block->pred_count, phi);
    for (unsigned i = 0; i < block->pred_count; i++)
        name->operands[i] = operand_of_type(gimple_phi_arg_def(phi, i), name->op.type);
}

/* Reads a repeated computation as a copy of the first. */
bool block_reader::read_repeat(gimple *statement)
{
    tree target = gimple_get_lhs(statement),
         first = target ? view.hooks->first_of(view, target) : target;
    ir_node *name =
        first != target && !gimple_assign_ssa_name_copy_p(statement) ? define(target) : nullptr;
    if (!name)
        return false;
    ir_node *operand = operand_of_type(first, name->op.type);
    append(name, IR_OPERATION, statement, &operand, 1)->op.code = OP_CONVERT;
    return true;
}

void block_reader::read_assignment(gassign *assignment)
{
    tree target = gimple_assign_lhs(assignment), source = gimple_assign_rhs1(assignment);
    if (gimple_vuse(assignment)) {
        if (gimple_clobber_p(assignment))
            return;
        if (TREE_CODE(target) == SSA_NAME) {
            add_extra_operands(append(define(target), IR_LOAD, assignment, nullptr, 0));
        } else {
            ir_node *value = view.node_for(source);
            add_extra_operands(append(nullptr, IR_STORE, assignment, &value, 1));
        }
        if (takes_assumptions(assignment))
            assume_after_access(block, assignment);
        return;
    }

    ir_node *name = define(target);
    decoded_operation decoded;
    if (name && decode_assignment(view, assignment, name->op.type, &decoded)) {
        append_operation(name, decoded, assignment);
        if (TREE_CODE(source) == ADDR_EXPR && decoded.is_fixed_form)
            add_extra_operands(name);
        return;
    }
    add_extra_operands(append(name, IR_OPAQUE, assignment, nullptr, 0));
    if (!name)
        return;
    const range_type *type = name->op.type;
    const tree_code code = gimple_assign_rhs_code(assignment);
    if (code == ADDR_EXPR)
        add_known(name, known_of_address(view, source, type));
    else if (TREE_CODE_CLASS(code) == tcc_comparison && type->precision > 1 &&
             !is_mask_type(TREE_TYPE(target)))
        add_known(name, irange_between(type, 0, 1));
}

void block_reader::read_call(gcall *call)
{
    tree target = gimple_call_lhs(call);
    ir_node *name = define(target);
    if (name) {
        const combined_fn callee = gimple_call_combined_fn(call);
        view.takes_frame_address |= callee == CFN_BUILT_IN_FRAME_ADDRESS;
        name->flags |= callee == CFN_BUILT_IN_CONSTANT_P ? IR_ASKS_IF_CONSTANT : 0;
        decoded_operation decoded;
        if (decode_call(view, call, callee, name->op.type, &decoded)) {
            append_operation(name, decoded, call);
            return;
        }
        add_known(name, known_of_result(view, call, callee, name->op.type));
    }

    const unsigned count = gimple_call_num_args(call);
    ir_node *node = ir_append(block, name, IR_CALL, count, call);
    bool touches_memory = target && REFERENCE_CLASS_P(target);
    for (unsigned i = 0; i < count; i++) {
        node->operands[i] = view.node_for(gimple_call_arg(call, i));
        touches_memory |= REFERENCE_CLASS_P(gimple_call_arg(call, i));
    }
    if (touches_memory)
        add_extra_operands(node);
    if (takes_assumptions(call))
        assume_after_call(node, touches_memory);
}

void block_reader::read_condition(gcond *condition)
{
    if (!is_tracked_condition(view, condition)) {
        read_other(condition);
        return;
    }
    const range_type *type = view.type_for(TREE_TYPE(gimple_cond_lhs(condition)));
    ir_node *const operands[] = {operand_of_type(gimple_cond_lhs(condition), type),
                                 operand_of_type(gimple_cond_rhs(condition), type)};
    append(nullptr, IR_BRANCH, condition, operands, 2)->op = {
        type_boolean(type->pool), opcode_for(gimple_cond_code(condition)), OVERFLOW_WRAPS};
}

void block_reader::read_switch(gswitch *choice)
{
    if (!is_tracked_switch(view, choice)) {
        read_other(choice);
        return;
    }
    arena *memory = ir_arena(&view.ir);
    ir_switch *choices = ARENA_NEW(memory, ir_switch, 1);
    choices->fallback = view.block_for(gimple_switch_default_bb(view.fun, choice));
    choices->count = gimple_switch_num_labels(choice) - 1;
    choices->cases = ARENA_NEW(memory, ir_case, choices->count);
    for (unsigned i = 0; i < choices->count; i++) {
        tree label = gimple_switch_label(choice, i + 1);
        choices->cases[i] = {tree_to_num(memory, CASE_LOW(label)),
                             tree_to_num(memory, case_high(label)),
                             view.block_for(label_to_block(view.fun, CASE_LABEL(label))), nullptr};
    }
    tree index = gimple_switch_index(choice);
    ir_node *operand = operand_of_type(index, view.type_for(TREE_TYPE(index)));
    append(nullptr, IR_SWITCH, choice, &operand, 1)->choices = choices;
}

void block_reader::read_return(greturn *exit)
{
    tree result = gimple_return_retval(exit);
    ir_node *value = result ? view.node_for(result) : nullptr;
    append(nullptr, IR_RETURN, exit, &value, value ? 1 : 0);
}

void block_reader::read_asm(gasm *code)
{
    decoded_operation decoded;
    /* The warnings would take the result for zero as a value that the program expects. */
    ir_node *name = !view.hooks && decode_bit_scan(view, code, &decoded)
                        ? define(TREE_VALUE(gimple_asm_output_op(code, 0)))
                        : nullptr;
    if (name)
        append_operation(name, decoded, code);
    else
        read_other(code);
}

void block_reader::read_other(gimple *statement)
{
    ir_node *node = nullptr;
    ssa_op_iter results;
    tree result;
    FOR_EACH_SSA_TREE_OPERAND (result, statement, results, SSA_OP_DEF)
        if (ir_node *name = define(result))
            node = append(name, IR_OPAQUE, statement, nullptr, 0);
    if (!node)
        node = append(nullptr, IR_OPAQUE, statement, nullptr, 0);
    if (!is_keeper(statement))
        add_extra_operands(node);
}

void block_reader::read_assumptions(gimple *statement)
{
    if (gimple_assign_single_p(statement) && gimple_vuse(statement) &&
        !gimple_clobber_p(statement) && takes_assumptions(statement))
        assume_after_access(block, statement);
}

void block_reader::read_statement(gimple *statement)
{
    const enum gimple_code code = gimple_code(statement);
    if (code == GIMPLE_DEBUG || code == GIMPLE_LABEL || code == GIMPLE_PREDICT ||
        code == GIMPLE_NOP || view.is_claim_code(statement))
        return;
    if (view.ir.is_sparse && !is_late && can_wait(statement))
        return read_assumptions(statement);
    if (view.hooks && read_repeat(statement))
        return;
    switch (code) {
    case GIMPLE_ASSIGN:
        return read_assignment(as_a<gassign *>(statement));
    case GIMPLE_CALL:
        return read_call(as_a<gcall *>(statement));
    case GIMPLE_COND:
        return read_condition(as_a<gcond *>(statement));
    case GIMPLE_SWITCH:
        return read_switch(as_a<gswitch *>(statement));
    case GIMPLE_RETURN:
        return read_return(as_a<greturn *>(statement));
    case GIMPLE_ASM:
        return read_asm(as_a<gasm *>(statement));
    default:
        return read_other(statement);
    }
}

} // namespace

void read_block(ir_block *block)
{
    block_reader(block).read();
}

void read_name(ir_node *name)
{
    block_reader(name->block).read_late(SSA_NAME_DEF_STMT(gcc_value(name)));
}

ir_block *successor(ir_block *block, unsigned index, unsigned *pred_index)
{
    edge way = EDGE_SUCC(gcc_block(block), index);
    /* The view has no exit block, so the last edge takes the place of an edge to it. */
    if (way->dest->index == EXIT_BLOCK)
        way = way->src->succs->last();
    *pred_index = way->dest_idx;
    return view_of(block).block_for(way->dest);
}
