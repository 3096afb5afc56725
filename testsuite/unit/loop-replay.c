#include "testsuite/unit/loop-replay.h"

#include "testsuite/unit/check.h"
#include "testsuite/unit/evaluate.h"
#include "testsuite/unit/interpret.h"

enum { MAX_VISITS = 600 };

typedef struct guard_name {
    const ir_node *copy;
    num value;
    /* For a load. */
    num address;
} guard_name;

/* What a guard or a latch bound knows of the current entry to its loop. */
typedef struct loop_state {
    uint64_t iteration;
    /* The iterations from FIRST up to END run in the fast version. */
    num first, end;
    /* The check that a predicate has said will end the loop. */
    const host_edge *predicted;
    VECTOR(guard_name) names;
} loop_state;

typedef struct replay {
    loop_trial *trial;
    const num *arguments;
    const visit *now;
    /* One for each edit. */
    loop_state *states;
    loop_outcome outcome;
} replay;

static void expect(const replay *r, bool holds, const char *fault)
{
    if (holds || check_has_failed())
        return;
    CHECK(holds, "%s, in BB %u of: %s", fault, r->now->block->id, r->trial->script);
    fputs("  with the arguments", stdout);
    for (unsigned i = 0; i <= r->trial->function.blocks.items[0]->statements.count; i++) {
        putchar(' ');
        num_print(stdout, r->arguments[i]);
    }
    putchar('\n');
}

static num converted(const range_type *type, num value)
{
    evaluate(&(operation){.type = type, .code = OP_CONVERT}, &type, &value, &value);
    return value;
}

static num operate(const replay *r, operation op, const range_type *const *types,
                   const num *operands)
{
    num result = 0;
    op.overflow = op.type->is_signed ? OVERFLOW_UNDEFINED : OVERFLOW_WRAPS;
    expect(r, evaluate(&op, types, operands, &result), "the new code is undefined");
    return result;
}

static num value_of_node(const replay *r, const loop_state *state, const ir_node *node)
{
    for (unsigned i = 0; i < state->names.count; i++)
        if (state->names.items[i].copy == node)
            return state->names.items[i].value;
    if (!node->id)
        return irange_low(node->known);
    const host_value *name = node->value;
    host_block *here = r->trial->function.blocks.items[r->now->block->id];
    expect(r, host_common_dominator(name->block, here) == name->block,
           "the new code reads a name before its definition");
    return visit_value(r->now, name);
}

static num value_of(const replay *r, const loop_state *state, const ir_expr *expr)
{
    if (expr->value)
        return value_of_node(r, state, expr->value);
    opcode code = expr->op.code;
    bool converts = !op_relation(code) && code != OP_ABSU;
    const range_type *types[MAX_ARITY] = {0};
    num operands[MAX_ARITY] = {0};
    for (unsigned i = 0; i < MAX_ARITY && expr->operands[i]; i++) {
        types[i] = converts ? expr->op.type : expr->operands[i]->op.type;
        operands[i] = converted(types[i], value_of(r, state, expr->operands[i]));
    }
    return operate(r, expr->op, types, operands);
}

static void define(const replay *r, loop_state *state, const guard_step *step)
{
    const range_type *types[MAX_INPUTS] = {0}, *type = step->copy->op.type;
    num inputs[MAX_INPUTS] = {0};
    for (unsigned i = 0; i < step->replacements.count; i++) {
        types[i] = step->replacements.names[i]->op.type;
        inputs[i] = value_of_node(r, state, step->replacements.names[i]);
    }
    guard_name name = {step->copy, .address = inputs[0]};
    if (step->value)
        name.value = converted(type, value_of(r, state, step->value));
    else if (step->copy->kind == IR_LOAD)
        name.value =
            converted(type, r->arguments[r->trial->function.blocks.items[0]->statements.count]);
    else
        name.value = operate(r, step->copy->op, types, inputs);
    VECTOR_PUSH(ir_arena(&r->trial->view), state->names, name);
}

static void run_guard(replay *r, loop_state *state, const loop_rewrite *guard)
{
    expect(r, !guard->peels, "a loop is peeled although no load can fault");
    for (unsigned i = 0; i < guard->steps.count; i++) {
        const guard_step *step = &guard->steps.items[i];
        if (step->copy) {
            define(r, state, step);
        } else if (!value_of(r, state, step->value)) {
            state->predicted = step->failing ? step->failing->handle : NULL;
            r->outcome.guards_failed++;
            return;
        }
    }
    r->outcome.guards_passed++;
    state->first = guard->iterations_before ? value_of(r, state, guard->iterations_before) : 0;
    state->end =
        state->first + (guard->iterations ? value_of(r, state, guard->iterations) : MAX_VISITS);
}

static bool is_fast(const loop_state *state)
{
    return state->first <= state->iteration && state->iteration < state->end;
}

/* Whether the run is in the fast version of each loop around the edit that was guarded before it.
 */
static bool is_in_force(const replay *r, unsigned index)
{
    const loop_edit *edits = r->trial->edits.items;
    for (unsigned i = 0; i < index; i++)
        if (edits[i].kind == LOOP_EDIT_GUARD && host_loop_has(edits[i].loop, edits[index].block) &&
            !is_fast(&r->states[i]))
            return false;
    return true;
}

static bool overlap(const replay *r, const host_value *store, const guard_name *load)
{
    const host_value *address = host_access_address(store);
    num stored = visit_value(r->now, address), mask = address->op.type->mask;
    return ((stored - load->address) & mask) < host_access_size(load->copy->statement) ||
           ((load->address - stored) & mask) < host_access_size(store);
}

static void examine_stores(const replay *r, const loop_state *state)
{
    for (unsigned i = 0; i < r->now->block->statements.count; i++) {
        const host_value *store = r->now->block->statements.items[i];
        if (store->kind != IR_STORE || store->position >= r->now->reached)
            continue;
        for (unsigned k = 0; k < state->names.count; k++)
            if (state->names.items[k].copy->kind == IR_LOAD)
                expect(r, !overlap(r, store, &state->names.items[k]),
                       "a store changes what the guard has loaded");
    }
}

/* Compares the current visit with an edit that is in force. */
static void examine(replay *r, const loop_edit *edit, const loop_state *state)
{
    const host_edge *taken = r->now->left_by;
    switch (edit->kind) {
    case LOOP_EDIT_GUARD:
        if (!host_loop_has(edit->loop, r->now->block))
            break;
        if (is_fast(state))
            examine_stores(r, state);
        r->outcome.fast_iterations += is_fast(state) && r->now->block == edit->block;
        if (state->predicted && taken && !host_loop_has(edit->loop, taken->to))
            expect(r, taken == state->predicted, "a predicate fails for a check that does not");
        break;
    case LOOP_EDIT_DROP_EDGE:
        expect(r, taken != edit->edge, "a removed check fails, or a removed exit is taken");
        break;
    case LOOP_EDIT_DROP_OVERFLOW_CHECK:
        expect(r, r->now->block != edit->block || r->now->reached != edit->name->position,
               "arithmetic overflows without its check");
        break;
    case LOOP_EDIT_EXIT_VALUE:
        if (taken != edit->edge)
            break;
        r->outcome.exit_values++;
        r->outcome.exit_value = value_of(r, state, edit->value);
        expect(r, r->outcome.exit_value == visit_value(r->now, edit->name),
               "an exit value is wrong");
        break;
    case LOOP_EDIT_LATCH_BOUND:
        if (r->now->block != edit->block)
            break;
        expect(r, state->iteration <= edit->bound, "the latch bound is exceeded");
        r->outcome.bounds_reached += state->iteration == edit->bound;
        break;
    }
}

static void follow_edge(replay *r, unsigned index)
{
    const loop_edit *edit = &r->trial->edits.items[index];
    loop_state *state = &r->states[index];
    if (edit->loop && r->now->left_by == edit->loop->latch->handle)
        state->iteration++;
    if (!edit->loop || r->now->left_by != edit->loop->entry->handle)
        return;
    *state = (loop_state){0};
    if (edit->kind == LOOP_EDIT_GUARD && is_in_force(r, index))
        run_guard(r, state, &edit->guard);
}

static bool traps(const visit *seen)
{
    for (unsigned i = 0; i < seen->block->statements.count; i++) {
        const host_value *statement = seen->block->statements.items[i];
        if (statement->position == seen->reached)
            return overflow_is_checked(statement->op.overflow);
    }
    return seen->left_by && host_edge_fails(seen->left_by);
}

loop_outcome loop_replay(loop_trial *trial, const num *arguments)
{
    visit_list history = interpret_once(&trial->function, arguments, MAX_VISITS).history;
    replay r = {trial, .arguments = arguments};
    r.states = ARENA_NEW(ir_arena(&trial->view), loop_state, trial->edits.count + 1);
    for (r.now = history.items; r.now < history.items + history.count; r.now++) {
        for (unsigned i = 0; i < trial->edits.count; i++)
            if (is_in_force(&r, i))
                examine(&r, &trial->edits.items[i], &r.states[i]);
        for (unsigned i = 0; i < trial->edits.count; i++)
            follow_edge(&r, i);
        r.outcome.has_trapped |= traps(r.now);
    }
    return r.outcome;
}
