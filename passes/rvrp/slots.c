#include "passes/rvrp/slots.h"

#include "cache/ranger.h"

/* How often a slot grows by plain union before it is widened, and how often a function is analysed
   before the slots that it feeds become unknown. */
enum { PLAIN_GROWTHS = 4, MAX_VISITS = 24 };

typedef struct body_state {
    /* For each source, its last range; null if it is unreachable. */
    range *given;
    unsigned visits;
    bool is_due;
} body_state;

typedef struct slot_solver {
    unit_facts *facts;
    const ir_program *program;
    body_state *bodies;
    unsigned current;
} slot_solver;

static slot *slot_of(const slot_solver *solver, const ir_source *source)
{
    return map_get(&solver->facts->slots, source->slot);
}

static void wake_readers(slot_solver *solver, slot *changed)
{
    for (unsigned i = 0; i < changed->readers.count; i++)
        solver->bodies[changed->readers.items[i]].is_due = true;
    changed->readers.count = 0;
}

static void give_up(slot_solver *solver, slot *target)
{
    target->is_unknown = true;
    wake_readers(solver, target);
}

static void add_values(slot_solver *solver, slot *target, range values)
{
    range old = target->values;
    if (range_is_varying(values) || (old && old->type != values->type)) {
        give_up(solver, target);
        return;
    }
    if (old && range_within(values, old))
        return;
    target->values = old ? range_union(old, values) : values;
    /* Growth can be part of a cycle only if some function has read the slot. */
    if (old && target->readers.count && ++target->growths > PLAIN_GROWTHS) {
        if (!target->before_widening)
            target->before_widening = old;
        target->values =
            range_widen(old, target->values, target->thresholds.items, target->thresholds.count);
    }
    wake_readers(solver, target);
}

static void ask_sources(ir_function *function, void *data)
{
    slot_solver *solver = data;
    const ir_body *body = &solver->program->bodies[solver->current];
    ranger *engine = ranger_new(function, EFFORT_QUICK);
    ranger_use_unit(engine, solver->facts);
    for (unsigned i = 0; i < body->source_count; i++) {
        const ir_source *source = &body->sources[i];
        slot *target = slot_of(solver, source);
        if (target->is_unknown)
            continue;
        const ir_node *user = function->calls->node_of(function, source->statement);
        if (!user || source->operand >= user->arity || !user->operands[source->operand]) {
            give_up(solver, target);
            continue;
        }
        range values = ranger_at(engine, user->operands[source->operand], ir_before(user));
        range given = range_is_empty(values) ? NULL : range_copy(&solver->facts->pool, values);
        solver->bodies[solver->current].given[i] = given;
        if (given)
            add_values(solver, target, given);
    }
}

static void visit(slot_solver *solver, unsigned index)
{
    const ir_body *body = &solver->program->bodies[index];
    body_state *state = &solver->bodies[index];
    state->is_due = false;
    bool has_work = false;
    for (unsigned i = 0; i < body->source_count; i++) {
        slot *target = slot_of(solver, &body->sources[i]);
        if (state->visits == MAX_VISITS)
            give_up(solver, target);
        has_work |= !target->is_unknown;
    }
    if (!has_work)
        return;
    state->visits++;
    solver->current = index;
    solver->facts->reader = index + 1;
    solver->program->view(body, ask_sources, solver);
    solver->facts->reader = 0;
}

static void settle(slot_solver *solver)
{
    for (bool again = true; again;) {
        again = false;
        for (unsigned b = 0; b < solver->program->body_count; b++) {
            again |= solver->bodies[b].is_due;
            if (solver->bodies[b].is_due)
                visit(solver, b);
        }
    }
}

/* A counter that one function increments up to a limit and another decrements stays wide once it
   has been widened.  By now the first has shown the limit, so such slots start again, with their
   sources' bounds as thresholds. */
static void rewind_widened(slot_solver *solver)
{
    for (unsigned b = 0; b < solver->program->body_count; b++) {
        const ir_body *body = &solver->program->bodies[b];
        for (unsigned i = 0; i < body->source_count; i++) {
            slot *target = slot_of(solver, &body->sources[i]);
            range given = solver->bodies[b].given[i];
            if (target->is_unknown || !target->before_widening || !given ||
                given->type->kind != TYPE_INTEGER)
                continue;
            VECTOR_PUSH(&solver->facts->pool.memory, target->thresholds, irange_low(given));
            VECTOR_PUSH(&solver->facts->pool.memory, target->thresholds, irange_high(given));
            target->values = target->before_widening;
            solver->bodies[b].is_due = true;
        }
    }
}

/* Every source has been evaluated under the final ranges, so the union of their ranges is sound,
   and may be narrower than what widening left. */
static void narrow(const slot_solver *solver)
{
    const ir_program *program = solver->program;
    for (int fill = 0; fill < 2; fill++) {
        for (unsigned b = 0; b < program->body_count; b++) {
            for (unsigned i = 0; i < program->bodies[b].source_count; i++) {
                slot *target = slot_of(solver, &program->bodies[b].sources[i]);
                range given = solver->bodies[b].given[i];
                if (!fill)
                    target->values = NULL;
                else if (given && !target->is_unknown)
                    target->values = target->values ? range_union(target->values, given) : given;
            }
        }
    }
}

static void solve(unit_facts *facts, const ir_program *program)
{
    arena scratch = {0};
    slot_solver solver = {facts, program, ARENA_NEW(&scratch, body_state, program->body_count), 0};
    for (unsigned b = 0; b < program->body_count; b++) {
        const ir_body *body = &program->bodies[b];
        solver.bodies[b].given = ARENA_NEW(&scratch, range, body->source_count);
        solver.bodies[b].is_due = true;
        for (unsigned i = 0; i < body->source_count; i++)
            unit_set_slot(facts, body->sources[i].slot, NULL);
    }
    settle(&solver);
    rewind_widened(&solver);
    settle(&solver);
    narrow(&solver);
    arena_release(&scratch);
}

typedef struct summary_job {
    unit_facts *facts;
    ranger_effort effort;
} summary_job;

static void summarize(ir_function *function, void *data)
{
    const summary_job *job = data;
    ranger *engine = ranger_new(function, job->effort);
    ranger_use_unit(engine, job->facts);
    ranger_prepare(engine);
    ranger_walk(engine, function->block_count);
    ranger_summarize(engine);
}

static void summarize_callees(summary_job job, const ir_program *program)
{
    for (unsigned b = program->body_count; b-- > 0;)
        if (program->bodies[b].needs_summary)
            program->view(&program->bodies[b], summarize, &job);
}

void slots_solve(session *unit, const ir_program *program)
{
    /* Results go into slots, and slots then make better results. */
    summarize_callees((summary_job){&unit->facts, EFFORT_QUICK}, program);
    solve(&unit->facts, program);
    summarize_callees((summary_job){&unit->facts, EFFORT_FULL}, program);
}
