/* Loads and function summaries against the interpreter, on random functions with one object.

   The object is a 64-bit variable, so its names are the states of memory.  Each access is built and
   run as arithmetic on that variable, and only then becomes the IR_LOAD or IR_STORE that the ranger
   sees.  RANGER_TEST_SEED=N makes the test look at function N alone. */
#include "cache/engine.h"
#include "ir/order.h"
#include "testsuite/unit/claims.h"
#include "testsuite/unit/generate.h"

#include <stdlib.h>

enum { FUNCTIONS = 300, MAX_DEPTH = 3, BYTE = 8, INDEX_BITS = 2 };
enum { INDEX = OTHER_VARIABLE, MEMORY = VARIABLES, ALL_VARIABLES = (2 << MEMORY) - 1 };

/* A load, a store or a return in STATE.  A store without an INDEX fills the object. */
typedef struct access {
    ir_kind kind;
    host_value *statement, *state, *index, *value;
} access;

typedef struct program {
    /* First, as a view knows only the function. */
    subject about;
    generator g;
    object_kind object;
    unsigned fixed_index_percent;
    const host_value *initial_state;
    VECTOR(access) accesses;
} program;

static unsigned long loads, bounded_loads, bounds, outputs;

static host_value *operate(program *p, opcode code, host_value *a, host_value *b)
{
    return host_operate(flow_block(&p->g.at), (operation){a->op.type, code, OVERFLOW_WRAPS}, a, b,
                        NULL);
}

static void note_access(program *p, access made)
{
    made.state = p->g.at.variables[MEMORY];
    VECTOR_PUSH(host_arena(p->g.function), p->accesses, made);
    if (made.kind == IR_STORE)
        p->g.at.variables[MEMORY] = made.statement;
}

/* An index counts bytes, so wider accesses overlap in part. */
static void add_access(program *p, ir_kind kind, host_value **variable)
{
    generator *g = &p->g;
    host_value *state = g->at.variables[MEMORY];
    const range_type *word = state->op.type;
    access made = {kind, .index = g->at.variables[INDEX]};
    if (chance(g, p->fixed_index_percent))
        made.index = host_constant(g->other, below(g, 3));
    host_value *shift =
        operate(p, OP_MUL, generate_convert(g, made.index, word), host_constant(word, BYTE));
    host_value *old = operate(p, OP_SHR, state, shift);
    if (kind == IR_LOAD) {
        made.statement = *variable = generate_convert(g, old, g->main);
    } else {
        made.value = (chance(g, 50) ? generate_constant : generate_operand)(g, g->main);
        host_value *change = operate(p, OP_XOR, old, generate_convert(g, made.value, word));
        change = operate(p, OP_AND, change, host_constant(word, g->main->mask));
        made.statement = operate(p, OP_XOR, state, operate(p, OP_SHL, change, shift));
    }
    note_access(p, made);
}

static void add_filling(program *p)
{
    host_value *state = p->g.at.variables[MEMORY];
    note_access(p, (access){IR_STORE, operate(p, OP_XOR, state, state),
                            .value = host_constant(p->g.main, 0)});
}

static void add_return(program *p)
{
    host_value *result = generate_name(&p->g, p->g.main);
    host_value *exit = host_append(flow_block(&p->g.at), IR_RETURN, NULL);
    host_add_operand(exit, result);
    note_access(p, (access){IR_RETURN, .statement = exit});
}

static void add_statements(program *p, unsigned depth);

static void add_branch(program *p, unsigned depth)
{
    generator *g = &p->g;
    flow other = flow_branch(&g->at, generate_condition(g));
    add_statements(p, depth);
    if (chance(g, 80)) {
        flow_merge(&g->at, &other);
        return;
    }
    add_return(p);
    g->at = other;
}

static void add_loop(program *p, unsigned depth)
{
    generator *g = &p->g;
    label header = {0};
    flow_jump(&g->at, &header);
    g->at = flow_place(&header, ALL_VARIABLES & ~(chance(g, 30) << INDEX));
    add_statements(p, depth);
    host_value *again = generate_unknown(g, IR_OPAQUE, g->main);
    flow exit = flow_branch(&g->at, (comparison){again, OP_GT, host_constant(g->main, 1)});
    if (header.phis[INDEX])
        g->at.variables[INDEX] = generate_unknown(g, IR_OPAQUE, g->other);
    flow_jump(&g->at, &header);
    g->at = exit;
}

static void add_statements(program *p, unsigned depth)
{
    generator *g = &p->g;
    for (unsigned left = 2 + below(g, 3); left; left--) {
        host_value **variable = &g->at.variables[below(g, MAIN_VARIABLES)];
        unsigned kind = below(g, depth ? 100 : 70);
        if (kind < 56)
            add_access(p, kind < 28 ? IR_LOAD : IR_STORE, variable);
        else if (kind < 59)
            add_filling(p);
        else if (kind < 70)
            *variable = generate_expression(g, g->main, 1);
        else
            (kind < 82 ? add_branch : add_loop)(p, depth - 1);
    }
}

static void build(program *p)
{
    host_function *function = &p->about.function;
    generator *g = &p->g;
    *g = (generator){function, random_next(&p->about.seed), .at = flow_begin(function)};
    unsigned width = ONE_OF(g, unsigned, BYTE, 2 * BYTE);
    g->main = type_integer(&function->pool, width, chance(g, 50));
    g->other = type_integer(&function->pool, INDEX_BITS, false);
    g->flag = type_boolean(&function->pool);
    g->is_linear = true;
    for (unsigned i = 0; i <= FLAG_VARIABLE; i++) {
        const range_type *type = i < MAIN_VARIABLES ? g->main : i == INDEX ? g->other : g->flag;
        g->at.variables[i] = generate_unknown(g, IR_PARAMETER, type);
    }
    p->initial_state = g->at.variables[MEMORY] =
        host_input(function, IR_PARAMETER, type_integer(&function->pool, 64, false));
    p->object = ONE_OF(g, object_kind, OBJECT_STATIC, OBJECT_STATIC, OBJECT_UNKNOWN);
    p->fixed_index_percent = ONE_OF(g, unsigned, 0, 60);
    if (chance(g, 60))
        add_filling(p);
    add_statements(p, MAX_DEPTH);
    add_return(p);
    host_finish(function);
}

static void disguise_accesses(program *p)
{
    for (const access *a = p->accesses.items; a < p->accesses.items + p->accesses.count; a++) {
        if (a->kind == IR_RETURN)
            continue;
        a->statement->kind = a->kind;
        a->statement->operands.count = 0;
        if (a->value)
            host_add_operand(a->statement, a->value);
    }
}

static const program *program_of(const ir_block *block)
{
    return block->function->host;
}

static const access *find_access(const program *p, const host_value *statement)
{
    const access *found = p->accesses.items;
    while (found->statement != statement)
        found++;
    return found;
}

static const access *access_of(const ir_node *node)
{
    return find_access(program_of(node->block), node->statement);
}

static bool place_of(const ir_node *node, ir_place *place)
{
    *place = (ir_place){.kind = program_of(node->block)->object};
    return true;
}

static memory_state state_for(ir_function *view, host_value *name)
{
    memory_state_kind kind = name->kind == IR_PARAMETER ? STATE_INITIAL
                             : name->kind == IR_PHI     ? STATE_JOINED
                                                        : STATE_WRITTEN;
    return (memory_state){kind, host_view_block(view, name->block), name};
}

static memory_state state_before(const ir_node *node)
{
    return state_for(node->block->function, access_of(node)->state);
}

static memory_state previous_state(memory_state state, unsigned edge)
{
    const host_value *name = state.handle;
    return state_for(state.block->function,
                     state.kind == STATE_JOINED
                         ? name->operands.items[edge]
                         : find_access(program_of(state.block), name)->state);
}

static bool is_same_index(const host_value *a, const host_value *b)
{
    return a == b || (!a->id && !b->id && a->number == b->number);
}

static memory_write write_of(memory_state state, const ir_node *node)
{
    const program *p = program_of(state.block);
    const access *store = find_access(p, state.handle);
    const host_value *own = access_of(node)->index, *its = store->index;
    ir_node *value = host_view_value(state.block->function, store->value);
    num size = p->g.main->precision / BYTE;
    if (!its || is_same_index(own, its))
        return (memory_write){its ? WRITE_EXACT : WRITE_ALL, value};
    if (!own->id && !its->id && num_abs(NULL, own->number - its->number) >= size)
        return (memory_write){WRITE_ELSEWHERE, NULL};
    return (memory_write){size == 1 ? WRITE_MAYBE : WRITE_UNKNOWN, value};
}

static unsigned loads_in(memory_state state, const ir_node *node, ir_node **found, unsigned limit)
{
    const program *p = program_of(state.block);
    unsigned count = 0;
    for (const access *a = p->accesses.items; a < p->accesses.items + p->accesses.count; a++)
        if (count < limit && a->kind == IR_LOAD && a->state == state.handle &&
            is_same_index(a->index, access_of(node)->index))
            found[count++] = host_view_value(state.block->function, a->statement);
    return count;
}

static bool address_is_fixed(const ir_node *node, const ir_block *block)
{
    const host_value *index = access_of(node)->index;
    return !index->id || ir_is_defined_above(host_view_value(block->function, index), block);
}

static bool through_parameter(const ir_node *node, pointee *place, bool *is_restricted)
{
    const host_value *index = access_of(node)->index;
    *is_restricted = false;
    *place = (pointee){0, index ? (int64_t)index->number : 0};
    return index && !index->id;
}

static ir_node *parameter(ir_function *view, unsigned index, bool *exists)
{
    const host_block *entry = view->entry->handle;
    *exists = index < MAIN_VARIABLES;
    return *exists ? host_view_value(view, entry->statements.items[index]) : NULL;
}

static void open_with_memory(witness *w, program *p, const char *manner)
{
    static const struct ir_memory_reader memory = {
        .place_of = place_of,
        .state_before = state_before,
        .previous_state = previous_state,
        .write_of = write_of,
        .loads_in = loads_in,
        .address_is_fixed = address_is_fixed,
        .through_parameter = through_parameter,
    };
    static const struct ir_call_reader calls = {.parameter = parameter};
    witness_open(w, &p->about, EFFORT_FULL, manner);
    w->view.memory = &memory;
    w->view.calls = &calls;
}

static num cell_of(const program *p, const visit *seen, const host_value *state, pointee place)
{
    return type_wrap(p->g.main, visit_value(seen, state) >> BYTE * place.offset);
}

static bool fits_summary(const program *p, const call_summary *summary, const access *exit,
                         const visit *seen)
{
    host_value *const *parameters = p->about.function.blocks.items[0]->statements.items;
    num result = visit_value(seen, exit->statement->operands.items[0]);
    bool fits = !summary->result || host_range_has(summary->result, result);
    for (const result_bound *b = summary->bounds; b < summary->bounds + summary->bound_count; b++) {
        num limit = visit_value(seen, parameters[num_ctz(b->arguments)]) + b->gap;
        fits &= (b->only_on_success && result < 0) || b->side * (result - limit) >= 0;
    }
    for (const output *o = summary->outputs; o < summary->outputs + summary->output_count; o++) {
        num left = cell_of(p, seen, exit->state, o->place);
        fits &= host_range_has(o->values, left) ||
                (o->may_be_unchanged && left == cell_of(p, seen, p->initial_state, o->place));
    }
    return fits;
}

static void check_summary_of(program *p)
{
    witness w;
    open_with_memory(&w, p, "summarising");
    witness_walk(&w, 4);
    call_summary summary = {0};
    summary_of_function(w.ranger, &summary);
    bounds += summary.bound_count;
    outputs += summary.output_count;
    for (const access *a = p->accesses.items; a < p->accesses.items + p->accesses.count; a++) {
        const visit_list *visits = &p->about.log.visits[a->statement->block->id];
        for (unsigned i = 0; a->kind == IR_RETURN && i < visits->count; i++)
            if (visits->items[i].reached == IR_BLOCK_END &&
                !fits_summary(p, &summary, a, &visits->items[i]))
                witness_fail(&w, NULL, "a return breaks the function's summary");
    }
    witness_close(&w);
}

static void check_loads(program *p)
{
    const question *questions = subject_shuffled(&p->about);
    for (const question *q = questions; q < questions + p->about.questions.count; q++) {
        if (q->a->kind != IR_LOAD || (q->kind != ASK_OF && !q->b))
            continue;
        witness w;
        open_with_memory(&w, p, "cold");
        range values = witness_ask(&w, q).values;
        loads += !q->b;
        bounded_loads += !q->b && !range_is_varying(values);
        witness_close(&w);
    }
}

static void examine(uint64_t number)
{
    tally totals = {0};
    program p = {.about = {.number = number, .totals = &totals}};
    p.about.seed = number * UINT64_C(0x9e3779b97f4a7c15);
    build(&p);
    subject_examine(&p.about);
    disguise_accesses(&p);
    check_loads(&p);
    check_summary_of(&p);
    host_release(&p.about.function);
}

static void loads_and_summaries_agree_with_the_runs(void)
{
    const char *chosen = getenv("RANGER_TEST_SEED");
    if (chosen) {
        examine(strtoull(chosen, NULL, 10));
        return;
    }
    for (unsigned i = 1; i <= FUNCTIONS * check_scale() && !check_has_failed(); i++)
        examine(i);
    CHECK(check_has_failed() ||
              (4 * bounded_loads > loads && 4 * bounds > FUNCTIONS && 8 * outputs > FUNCTIONS),
          "%lu of %lu loads were bounded, and summaries had %lu bounds and %lu outputs",
          bounded_loads, loads, bounds, outputs);
}

int main(void)
{
    RUN(loads_and_summaries_agree_with_the_runs);
    return check_summary();
}
