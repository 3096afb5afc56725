/* The statements and the control flow of random functions. */
#include "testsuite/unit/generate.h"

#include "testsuite/unit/reals.h"

enum { MAX_NESTING = 4, MAX_TANGLE = 6, MAX_ARMS = 4, ALL_VARIABLES = (1 << VARIABLES) - 1 };

/* What encloses a statement. */
typedef struct scope {
    unsigned depth;
    /* The bit set of the variables that it may assign. */
    unsigned writable;
    /* Null outside loops. */
    label *exit, *header, *latch;
} scope;

static void add_statements(generator *g, scope in, unsigned count);

static host_value **pick_variable(generator *g, unsigned allowed)
{
    for (;;) {
        unsigned index = below(g, chance(g, 50) ? MAIN_VARIABLES : VARIABLES);
        if (allowed >> index & 1)
            return &g->at.variables[index];
    }
}

/* Goes on along one edge of a random test, and returns the flow along the other. */
static flow branch(generator *g)
{
    flow other = flow_branch(&g->at, generate_condition(g)), taken = g->at;
    if (chance(g, 65))
        return other;
    g->at = other;
    return taken;
}

static host_value *stepped(generator *g, host_value *value, opcode code)
{
    const range_type *type = value->op.type->kind == TYPE_POINTER ? g->main : value->op.type;
    host_value *step = chance(g, 80) ? generate_step(g, type, 7) : generate_name(g, type);
    return generate_binary(g, value, code, step);
}

static void add_assignment(generator *g, scope in)
{
    host_value **variable = pick_variable(g, in.writable);
    const range_type *type = (*variable)->op.type;
    unsigned kind = below(g, 100);
    if (variable == &g->at.variables[FLAG_VARIABLE] && kind < 85)
        *variable = host_constant(type, below(g, 2));
    else if (kind < (in.header ? 45 : 12))
        *variable = stepped(g, *variable, chance(g, 70) ? OP_ADD : OP_SUB);
    else if (kind < 78)
        *variable = generate_expression(g, type, 2);
    else if (kind < 92)
        *variable = generate_operand(g, type);
    else
        *variable = generate_unknown(g, ONE_OF(g, ir_kind, IR_OPAQUE, IR_CALL, IR_LOAD), type);
}

static void add_swap(generator *g, scope in)
{
    host_value **a = pick_variable(g, in.writable), **b = pick_variable(g, in.writable);
    host_value *old = *a;
    if (old->op.type != (*b)->op.type)
        return;
    flow skip = {0};
    if (chance(g, 50))
        skip = flow_branch(&g->at, (comparison){*a, generate_order(g, old->op.type), *b});
    *a = *b;
    *b = old;
    flow_merge(&g->at, &skip);
}

/* `if (x > limit) x = limit`, or a wrap to some other value. */
static void add_clamp(generator *g, scope in)
{
    host_value **variable = pick_variable(g, in.writable);
    const range_type *type = (*variable)->op.type;
    host_value *limit = generate_operand(g, type);
    flow skip = flow_branch(&g->at, (comparison){*variable, generate_order(g, type), limit});
    *variable = chance(g, 60) ? limit : generate_constant(g, type);
    flow_merge(&g->at, &skip);
}

static void add_if(generator *g, scope in)
{
    bool sets_flag = in.writable >> FLAG_VARIABLE & 1 && chance(g, 35);
    if (sets_flag)
        g->at.variables[FLAG_VARIABLE] = host_constant(g->flag, 0);
    flow other = branch(g);
    if (sets_flag)
        g->at.variables[FLAG_VARIABLE] = host_constant(g->flag, 1);
    add_statements(g, in, 1 + below(g, 2));
    flow first = g->at;
    g->at = other;
    add_statements(g, in, below(g, 2));
    flow_merge(&g->at, &first);
}

static void add_exit(generator *g, scope in)
{
    flow rest = branch(g);
    add_statements(g, in, chance(g, 25));
    if (in.header && chance(g, 85))
        flow_jump(&g->at,
                  ONE_OF(g, label *, in.exit, in.exit, in.exit, in.latch, in.latch, in.header));
    else
        flow_return(&g->at);
    g->at = rest;
}

/* Fills ARMS with the default and then the cases, and returns how many there are. */
static unsigned start_switch(generator *g, flow *arms)
{
    const range_type *type = chance(g, 80) ? g->main : g->other;
    host_value *index = chance(g, 60) ? generate_name(g, type) : generate_expression(g, type, 1);
    unsigned count = 0;
    arms[count++] = flow_switch(&g->at, index);
    arena *memory = type_arena(type);
    num low = chance(g, 25) ? type->min : num_max(type->min, (num)below(g, 5) - 2);
    /* Many cases pass the cap on intervals. */
    for (unsigned left = chance(g, 8) ? 40 : 1 + below(g, 5); left && num_le(low, type->max);
         left--) {
        unsigned arm = below(g, count + (count < MAX_ARMS));
        if (arm == count)
            arms[count++] = flow_fork(&g->at, EDGE_IF_CASE);
        num high = num_min(type->max, num_add(memory, low, chance(g, 70) ? 0 : below(g, 4)));
        flow_add_case(&arms[arm], low, high);
        low = num_add(memory, high, 1 + below(g, 3));
    }
    g->at = (flow){0};
    return count;
}

static void add_switch(generator *g, scope in)
{
    flow arms[MAX_ARMS];
    label end = {0};
    for (unsigned i = 0, count = start_switch(g, arms); i < count; i++) {
        flow_merge(&g->at, &arms[i]);
        add_statements(g, in, below(g, 2));
        if (i == count - 1 || chance(g, 80))
            flow_jump(&g->at, &end);
    }
    g->at = flow_place(&end, 0);
}

static void add_assumption(generator *g)
{
    comparison test = generate_condition(g);
    if (test.code == OP_EQ && chance(g, 80))
        test.code = OP_NE;
    flow_assume(&g->at, test);
}

static void mark_abnormal(const label *target)
{
    for (unsigned i = 0; i < MAX_VARIABLES; i++) {
        host_value *phi = target->phis[i];
        for (unsigned k = 0; phi && k < phi->operands.count; k++) {
            phi->flags |= IR_ABNORMAL;
            phi->operands.items[k]->flags |= IR_ABNORMAL;
        }
    }
}

/* Ends the block with a call, and returns the flow on which that does not come back. */
static flow call(generator *g)
{
    host_value *argument = generate_name(g, g->main);
    host_add_operand(host_append(flow_block(&g->at), IR_CALL, NULL), argument);
    flow returned = flow_fork(&g->at, EDGE_ALWAYS), thrown = flow_fork(&g->at, EDGE_IRREGULAR);
    g->at = returned;
    return thrown;
}

static void add_handler(generator *g, scope in)
{
    label handler = {0};
    for (unsigned left = 1 + below(g, 2); left && flow_is_live(&g->at); left--) {
        flow thrown = call(g);
        flow_jump(&thrown, &handler);
        add_statements(g, in, 1);
    }
    flow normal = g->at;
    g->at = flow_place(&handler, 0);
    if (chance(g, 50))
        mark_abnormal(&handler);
    add_statements(g, in, below(g, 2));
    flow_merge(&g->at, &normal);
}

typedef struct counter {
    unsigned index;
    opcode update, test;
    host_value *start, *limit;
} counter;

static counter choose_counter(generator *g, scope in)
{
    host_value **variable = pick_variable(g, in.writable & ~(1U << FLAG_VARIABLE));
    const range_type *type = (*variable)->op.type;
    counter c = {.index = (unsigned)(variable - g->at.variables), .start = *variable};
    c.update = ONE_OF(g, opcode, OP_ADD, OP_ADD, OP_SUB);
    if (type->kind == TYPE_INTEGER && chance(g, 22))
        c.update = ONE_OF(g, opcode, OP_MUL, OP_SHL, OP_DIV, OP_SHR, OP_AND);
    bool rises = c.update == OP_ADD || c.update == OP_MUL || c.update == OP_SHL;
    c.test = rises ? ONE_OF(g, opcode, OP_LT, OP_LT, OP_LT, OP_LE, OP_NE)
                   : ONE_OF(g, opcode, OP_GT, OP_GT, OP_GE, OP_NE, OP_NE);
    c.limit = generate_operand(g, type);
    if (type->kind != TYPE_POINTER && chance(g, 60)) {
        host_value *low = host_constant(type, c.update == OP_MUL || c.update == OP_SHL);
        host_value *high = chance(g, 50) ? generate_step(g, type, 40) : generate_name(g, type);
        c.start = rises ? low : high;
        c.limit = rises ? high : low;
    }
    return c;
}

static void advance(generator *g, const counter *c)
{
    host_value **value = &g->at.variables[c->index];
    const range_type *type = (*value)->op.type;
    if (c->update == OP_ADD || c->update == OP_SUB) {
        *value = stepped(g, *value, c->update);
        return;
    }
    bool scales = c->update == OP_MUL || c->update == OP_DIV;
    host_value *amount = host_constant(type, 1 + scales + chance(g, 30));
    if (c->update == OP_AND)
        amount = generate_binary(g, *value, OP_SUB, host_constant(type, 1));
    else if (chance(g, 15))
        amount = generate_name(g, type);
    *value = generate_binary(g, *value, c->update, amount);
}

/* The limit may be a variable, which the body then may move. */
static void test_counter(generator *g, const counter *c, label *exit)
{
    host_value *value = g->at.variables[c->index];
    host_value *limit = chance(g, 15) ? generate_name(g, value->op.type) : c->limit;
    if (chance(g, 10))
        value = stepped(g, value, OP_ADD);
    flow done = flow_branch(&g->at, (comparison){value, c->test, limit});
    flow_jump(&done, exit);
}

static unsigned some_variables(generator *g, scope in)
{
    unsigned one = 1U << (pick_variable(g, in.writable & ~(1U << FLAG_VARIABLE)) - g->at.variables);
    unsigned half = in.writable & below(g, ALL_VARIABLES + 1);
    return one | (chance(g, 40) ? half : half & below(g, ALL_VARIABLES + 1));
}

static void add_loop(generator *g, scope in)
{
    label exit = {0}, header = {0}, latch = {0};
    counter c = choose_counter(g, in);
    scope body = {in.depth, some_variables(g, in), &exit, &header, &latch};
    unsigned own = 1U << c.index, changing = body.writable | own;
    if (body.writable & ~own & ~(1U << FLAG_VARIABLE) && chance(g, 85))
        body.writable &= ~own;
    for (unsigned i = 0; i < VARIABLES; i++)
        if (changing >> i & 1 && chance(g, 45))
            g->at.variables[i] = host_constant(g->at.variables[i]->op.type, chance(g, 20));
    g->at.variables[c.index] = c.start;
    bool tests_first = chance(g, 60);
    if (!tests_first && chance(g, 60))
        test_counter(g, &c, &exit);
    if (chance(g, 12)) {
        flow second_entry = branch(g);
        second_entry.variables[c.index] = generate_constant(g, c.start->op.type);
        flow_jump(&second_entry, &header);
    }
    flow_jump(&g->at, &header);
    g->at = flow_place(&header, changing);
    if (tests_first)
        test_counter(g, &c, &exit);
    add_statements(g, body, 1 + below(g, 3));

    flow ends[2] = {g->at, flow_place(&latch, 0)};
    if (chance(g, 50)) {
        flow_merge(&ends[0], &ends[1]);
        ends[1] = (flow){0};
    }
    for (unsigned i = 0; i < 2; i++) {
        g->at = ends[i];
        if (!flow_is_live(&g->at))
            continue;
        advance(g, &c);
        if (!tests_first)
            test_counter(g, &c, &exit);
        flow_jump(&g->at, &header);
    }
    g->at = flow_place(&exit, 0);
}

/* Blocks that jump to one another at random, which often makes loops with several entries. */
static void add_tangle(generator *g, scope in)
{
    label labels[MAX_TANGLE + 1] = {0};
    unsigned count = 2 + below(g, MAX_TANGLE - 1), reentered = below(g, 1U << count);
    in.writable = some_variables(g, in);
    flow_block(&g->at);
    flow outer = g->at;
    for (unsigned i = 0; i <= count; i++) {
        if (flow_is_live(&g->at)) {
            flow arms[MAX_ARMS];
            unsigned arm_count = 2;
            if (chance(g, 10)) {
                arm_count = start_switch(g, arms);
            } else {
                arms[1] = chance(g, 10) ? call(g) : branch(g);
                arms[0] = g->at;
            }
            flow_jump(&arms[0], &labels[i]);
            for (unsigned k = 1; k < arm_count; k++) {
                unsigned target = below(g, count + 1);
                if (target < i && !(reentered >> target & 1 && labels[target].block))
                    target = i + below(g, count + 1 - i);
                flow_jump(&arms[k], &labels[target]);
            }
        }
        g->at = reentered >> i & 1 ? flow_place_within(&labels[i], in.writable, &outer)
                                   : flow_place(&labels[i], 0);
        if (i < count && flow_is_live(&g->at) && chance(g, 70))
            add_assignment(g, (scope){.writable = in.writable, .header = labels});
    }
    if (chance(g, 8))
        mark_abnormal(&labels[below(g, count)]);
}

static void add_statement(generator *g, scope in)
{
    unsigned kind = below(g, ++in.depth > MAX_NESTING || !g->statements_left ? 32 : 100);
    g->statements_left -= g->statements_left > 0;
    if (kind < 30)
        add_assignment(g, in);
    else if (kind < 32)
        add_assumption(g);
    else if (kind < 48)
        add_exit(g, in);
    else if (kind < 65)
        add_if(g, in);
    else if (kind < 69)
        add_swap(g, in);
    else if (kind < 74)
        add_clamp(g, in);
    else if (kind < 78)
        add_switch(g, in);
    else if (kind < 80)
        add_handler(g, in);
    else if (kind < 94)
        add_loop(g, in);
    else
        add_tangle(g, in);
}

static void add_statements(generator *g, scope in, unsigned count)
{
    for (; count && flow_is_live(&g->at); count--)
        add_statement(g, in);
}

static void choose_types(generator *g)
{
    range_pool *pool = &g->function->pool;
    unsigned bits = ONE_OF(g, unsigned, 1, 2, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8, 8, 32, 32, 64, 64, 128);
    g->main = type_integer(pool, bits, chance(g, 50));
    unsigned other_bits =
        ONE_OF(g, unsigned, bits, bits + 1, 2 * bits, 2 * bits, 32, 1 + below(g, 8));
    g->other =
        type_integer(pool, other_bits, other_bits == bits ? !g->main->is_signed : chance(g, 50));
    g->flag = ONE_OF(g, const range_type *, type_boolean(pool), type_boolean(pool), g->main,
                     type_integer(pool, 1, true));
    if (chance(g, 15))
        g->extra = type_pointer(pool, ONE_OF(g, unsigned, 6, 8, 32, 64));
    else if (chance(g, 12))
        g->extra = real_type(pool, chance(g, 60));
    g->rule = chance(g, 55) ? OVERFLOW_UNDEFINED : below(g, OVERFLOW_REPORTS + 1);
}

void generate(host_function *function, uint64_t seed, unsigned size)
{
    generator g = {.function = function, .seed = seed, .at = flow_begin(function)};
    g.statements_left = size;
    g.is_linear = chance(&g, 50);
    choose_types(&g);
    unsigned parameters = 1 + below(&g, MAIN_VARIABLES);
    unsigned count = g.extra ? VARIABLES : EXTRA_VARIABLE;
    for (unsigned i = 0; i < count; i++) {
        const range_type *type = i < MAIN_VARIABLES    ? g.main
                                 : i == OTHER_VARIABLE ? g.other
                                 : i == FLAG_VARIABLE  ? g.flag
                                                       : g.extra;
        if (i < parameters || i >= EXTRA_VARIABLE || (i == OTHER_VARIABLE && chance(&g, 30)))
            g.at.variables[i] = generate_unknown(&g, IR_PARAMETER, type);
        else if (chance(&g, 6))
            g.at.variables[i] = host_input(function, IR_UNDEFINED, type);
        else
            g.at.variables[i] = generate_constant(&g, type);
    }
    while (g.statements_left && flow_is_live(&g.at))
        add_statement(&g, (scope){.writable = (1U << count) - 1});
    /* Only a branch gets the deepest search, so the last ones ask about all that went before. */
    for (unsigned i = 0; i < 2 && flow_is_live(&g.at); i++) {
        flow other = branch(&g);
        flow_return(&other);
    }
    flow_return(&g.at);
    host_finish(function);
}
