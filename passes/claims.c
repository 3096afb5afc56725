#include "passes/claims.h"

#include "range-ops/frange.h"

#include <math.h>

typedef enum { AFTER_NAME, BEFORE_USER, ON_EDGE } claim_place;

typedef struct claim {
    claim_place place;
    ir_node *node;
    ir_edge *edge;
    const ir_expr *holds;
} claim;

typedef struct claim_list {
    const pass_context *pass;
    ranger *engine;
    VECTOR(claim) claims;
    /* By each name's id. */
    unsigned char *origins;
} claim_list;

/* GCC's global ranges leave out the values of an uninitialised variable, although a program may
   copy those around.  What follows from such a range holds only for values that are really used, so
   it is not asserted. */
enum { MAY_BE_UNSET = 1, ASSUMED_SET = 2 };

/* Likewise, the loop optimisers and the sanitizer may compute a shift before the test of its
   count. */
static bool may_be_made_early(const claim_list *list, const ir_node *name)
{
    if ((list->pass->stage != STAGE_LATE && !list->pass->function->has_shift_checks) ||
        name->kind != IR_OPERATION || (name->op.code != OP_SHL && name->op.code != OP_SHR))
        return false;
    range operands[] = {ranger_at(list->engine, name->operands[0], ir_before(name)),
                        ranger_at(list->engine, name->operands[1], ir_before(name))};
    return ir_may_fault(name, operands);
}

static bool spread_origins(claim_list *list, const ir_node *name)
{
    unsigned origins = may_be_made_early(list, name) ? ASSUMED_SET : 0;
    for (unsigned i = 0; i < name->arity; i++) {
        const ir_node *operand = name->operands[i];
        origins |= operand->kind == IR_UNDEFINED ? MAY_BE_UNSET : list->origins[operand->id];
    }
    if (origins && name->known)
        origins |= ASSUMED_SET;
    bool is_news = origins != list->origins[name->id];
    list->origins[name->id] = origins;
    return is_news;
}

static void find_origins(claim_list *list)
{
    ir_function *function = list->pass->function;
    list->origins = ARENA_NEW(ir_arena(function), unsigned char, function->name_limit + 1);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (unsigned i = 0; i < function->block_count; i++)
            for (const ir_node *node = function->ordered[i]->first; node; node = node->next)
                if (node->id && (node->kind == IR_PHI || node->kind == IR_OPERATION))
                    has_changed |= spread_origins(list, node);
    }
}

static bool may_claim(const claim_list *list, const ir_node *name)
{
    return ir_is_stable_name(name) && !(list->origins[name->id] & ASSUMED_SET);
}

static const ir_expr *test(opcode code, const ir_expr *a, const ir_expr *b)
{
    return expr_binary(code, type_boolean(a->op.type->pool), a, b);
}

/* A null A stands for no test at all. */
static const ir_expr *join_tests(opcode code, const ir_expr *a, const ir_expr *b)
{
    return a ? test(code, a, b) : b;
}

static const ir_expr *integer_within(const ir_expr *value, range values)
{
    const range_type *type = type_integer(values->type->pool, values->type->precision, false);
    arena *memory = type_arena(type);
    const ir_expr *pattern = expr_unary(OP_CONVERT, type, value), *holds = NULL;
    for (const interval *part = values->parts; part < values->parts + values->count; part++) {
        range low = irange_constant(type, part->low);
        range width = irange_constant(type, num_sub(memory, part->high, part->low));
        const ir_expr *offset =
            low == type->zero ? pattern : expr_binary(OP_SUB, type, pattern, expr_constant(low));
        holds = join_tests(OP_OR, holds, test(OP_LE, offset, expr_constant(width)));
    }
    if (!values->has_bits)
        return holds;
    range known = irange_constant(type, num_not(memory, values->bits.unknown));
    const ir_expr *known_part = expr_binary(OP_AND, type, pattern, expr_constant(known));
    range ones = irange_constant(type, values->bits.ones);
    return join_tests(OP_AND, holds, test(OP_EQ, known_part, expr_constant(ones)));
}

static const ir_expr *real_constant(const range_type *type, double value)
{
    return expr_constant(frange_between(type, value, value, false));
}

static const ir_expr *real_within(const ir_expr *value, range values)
{
    const range_type *type = values->type;
    if (!values->count)
        return test(OP_UNORDERED, value, value);
    real_bounds bounds = values->real;
    const ir_expr *holds = test(OP_AND, test(OP_UNGE, value, real_constant(type, bounds.low)),
                                test(OP_UNLE, value, real_constant(type, bounds.high)));
    /* Comparisons do not tell the zeros apart. */
    if (signbit(bounds.low) == signbit(bounds.high) && (bounds.low == 0 || bounds.high == 0)) {
        const ir_expr *one = real_constant(type, 1);
        const ir_expr *sign = expr_binary(OP_COPYSIGN, type, one, value);
        const ir_expr *is_right = test(signbit(bounds.low) ? OP_NE : OP_EQ, sign, one);
        holds = test(OP_AND, holds, test(OP_OR, is_right, test(OP_UNORDERED, value, value)));
    }
    return values->maybe_nan ? holds : test(OP_AND, holds, test(OP_ORDERED, value, value));
}

static const ir_expr *within(const claim_list *list, ir_node *name, range values)
{
    const ir_expr *value = expr_value(list->pass->function, name);
    if (range_is_empty(values))
        return expr_constant(type_boolean(values->type->pool)->zero);
    return (values->type->kind == TYPE_FLOAT ? real_within : integer_within)(value, values);
}

const ir_expr *claim_of_exit(ir_edge *edge)
{
    ir_function *function = edge->from->function;
    const ir_node *branch = edge->from->branch;
    const ir_expr *a = expr_value(function, branch->operands[0]);
    if (branch->kind == IR_SWITCH)
        return integer_within(a, ir_case_values(edge));
    const ir_expr *holds = test(branch->op.code, a, expr_value(function, branch->operands[1]));
    return edge->kind == EDGE_IF_TRUE ? holds
                                      : test(OP_EQ, holds, expr_constant(holds->op.type->zero));
}

relation claimed_order(ranger *engine, const ir_node *node, ir_point point)
{
    if ((node->kind != IR_OPERATION && node->kind != IR_BRANCH) || node->arity != 2)
        return REL_ORDERED;
    ir_node *a = node->operands[0], *b = node->operands[1];
    if (!ir_is_stable_name(a) || !ir_is_stable_name(b) || a->op.type != b->op.type ||
        a->op.type->kind == TYPE_FLOAT)
        return REL_ORDERED;
    relation order = ranger_order(engine, a, b, point);
    return order ? order : REL_ORDERED;
}

static void dump_claim(FILE *out, const claim *item)
{
    static const char *const places[] = {"after", "before", "on the way to"};
    fputs("Verify: claim ", out);
    if (item->edge)
        fprintf(out, "on %u->%u ", item->edge->from->id, item->edge->to->id);
    if (item->node) {
        fprintf(out, "%s ", places[item->place]);
        item->node->block->function->reader->print_statement(out, item->node);
    }
    fputc('\n', out);
}

static void add_claim(claim_list *list, claim item)
{
    if (!pass_may_edit(list->pass))
        return;
    VECTOR_PUSH(ir_arena(list->pass->function), list->claims, item);
    if (list->pass->details)
        dump_claim(list->pass->dump, &item);
}

static void claim_order(claim_list *list, ir_node *node)
{
    static const opcode tests[] = {
        [REL_LT] = OP_LT, [REL_EQ] = OP_EQ, [REL_LE] = OP_LE,
        [REL_GT] = OP_GT, [REL_NE] = OP_NE, [REL_GE] = OP_GE,
    };
    relation order = claimed_order(list->engine, node, ir_before(node));
    if (order == REL_ORDERED || !may_claim(list, node->operands[0]) ||
        !may_claim(list, node->operands[1]))
        return;
    const ir_expr *a = expr_value(list->pass->function, node->operands[0]);
    const ir_expr *b = expr_value(list->pass->function, node->operands[1]);
    add_claim(list, (claim){BEFORE_USER, node, .holds = test(tests[order], a, b)});
}

/* Claims what is known at a use beyond what was claimed at the definition.  A parameter has no
   definition to put a claim after. */
static void claim_operands(claim_list *list, ir_node *user)
{
    for (unsigned i = 0; i < user->operand_count; i++) {
        ir_node *name = user->operands[i];
        ir_edge *edge = user->kind == IR_PHI ? &user->block->preds[i] : NULL;
        if (!name || !may_claim(list, name) || (edge && edge->dead))
            continue;
        range values = ranger_at(list->engine, name, edge ? ir_along(edge) : ir_before(user));
        range claimed = name->kind == IR_PARAMETER ? ir_known(name) : ranger_of(list->engine, name);
        if (!range_within(claimed, values))
            add_claim(list, (claim){edge ? ON_EDGE : BEFORE_USER, user, edge,
                                    within(list, name, values)});
    }
}

static void claim_block(claim_list *list, ir_block *block)
{
    for (ir_node *node = block->first; node; node = node->next) {
        if (node->kind == IR_ASSUME)
            continue;
        claim_operands(list, node);
        claim_order(list, node);
        range values = may_claim(list, node) ? ranger_of(list->engine, node) : NULL;
        if (values && values != ir_known(node) && !range_is_varying(values))
            add_claim(list, (claim){AFTER_NAME, node, .holds = within(list, node, values)});
    }
    for (unsigned i = 0; i < block->succ_count; i++)
        if (ir_succ(block, i)->dead)
            add_claim(list, (claim){ON_EDGE, .edge = ir_succ(block, i)});
}

void claims_assert(const pass_context *pass, ranger *engine)
{
    claim_list list = {.pass = pass, .engine = engine};
    find_origins(&list);
    for (unsigned i = 0; i < pass->function->block_count; i++)
        if (!pass->function->ordered[i]->dead)
            claim_block(&list, pass->function->ordered[i]);
    for (unsigned i = 0; i < list.claims.count; i++) {
        const claim *item = &list.claims.items[i];
        if (item->place == AFTER_NAME)
            pass->editor->assert_after(item->node, item->holds);
        else if (item->place == BEFORE_USER)
            pass->editor->assert_before(item->node, item->holds);
        else
            pass->editor->assert_on_edge(item->edge, item->holds);
    }
    if (pass->dump)
        fprintf(pass->dump, "Verify: %u claims asserted\n", list.claims.count);
}
