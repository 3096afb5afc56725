#include "cache/solver.h"

#include "gori/chain.h"

/* How often a guess may grow by plain union, and then by widening to a threshold, before it is
   widened to its type's limits. */
enum { QUICK_PLAIN_GROWTHS = 1, FULL_PLAIN_GROWTHS = 3, THRESHOLD_GROWTHS = 3 };
/* A warning can afford to list the sizes that a buffer doubles through. */
enum { DOUBLING_GROWTHS = 14 };
/* Passes over a component before it is given up as unknown. */
enum { MAX_PASSES = 24 };

static void rest_on(ranger *self, unsigned level)
{
    if (level < self->lowest_level)
        self->lowest_level = level;
}

static void store(ranger *self, fact *f, range value)
{
    f->value = value;
    f->level = self->lowest_level;
    f->state = f->level == NO_LEVEL ? FACT_FINAL : FACT_TENTATIVE;
    if (f->state == FACT_TENTATIVE)
        VECTOR_PUSH(ir_arena(self->function), self->tentative, f);
    else if (self->tightenings && (!f->rule->is_join || f->block))
        VECTOR_PUSH(ir_arena(self->function), self->premature, f);
}

static void forget_tentative(ranger *self, unsigned kept)
{
    while (self->tentative.count > kept) {
        fact *f = self->tentative.items[--self->tentative.count];
        if (f->state == FACT_TENTATIVE)
            f->state = FACT_UNSEEN;
    }
}

static void add_threshold(ranger *self, threshold_list **list, num value)
{
    if (!*list)
        *list = ARENA_NEW(ir_arena(self->function), threshold_list, 1);
    for (unsigned i = 0; i < (*list)->count; i++)
        if ((*list)->values[i] == value)
            return;
    if ((*list)->count < MAX_THRESHOLDS)
        (*list)->values[(*list)->count++] = value;
}

static void note_comparison(ranger *self, const ir_node *node, unsigned depth)
{
    for (unsigned i = 0; i < node->arity; i++) {
        ir_node *operand = node->operands[i];
        if (operand->op.type->precision == 1) {
            if (depth && chain_continues(operand))
                note_comparison(self, operand, depth - 1);
            continue;
        }
        /* A variable's upper bound is as good a threshold as a constant. */
        range values = operand->state && operand->state->definition.state == FACT_FINAL
                           ? operand->state->definition.value
                           : ir_known(operand);
        if (!linear_takes(values->type) || !values->count || range_is_varying(values))
            continue;
        for (num value = irange_high(values) - 1; value <= irange_high(values) + 1; value++) {
            add_threshold(self, &self->thresholds, value);
            if (node->op.code == OP_EQ || node->op.code == OP_NE)
                add_threshold(self, &self->exact_thresholds, value);
        }
    }
}

void solver_note_test(ranger *self, const ir_node *test)
{
    if (self->lowest_level != NO_LEVEL && test && test->kind == IR_BRANCH)
        note_comparison(self, test, 2);
}

/* The operation that computes a PHI's next value from the PHI itself, or null. */
static const ir_node *step_of(const ranger *self, const fact *join)
{
    ir_node *phi = join->name;
    for (unsigned i = 0; phi && !join->block && phi->kind == IR_PHI && i < phi->arity; i++) {
        ir_node *next = phi->operands[i];
        if (chain_continues(next) && next->op.code == OP_CONVERT)
            next = next->operands[0];
        if (!chain_continues(next) || !chain_reaches(next->operands[0], phi, 1))
            continue;
        opcode code = next->op.code;
        if (code == OP_ADD || code == OP_SUB || code == OP_POINTER_PLUS ||
            (self->options.widens_geometric_steps && (code == OP_MUL || code == OP_SHL)))
            return next;
    }
    return NULL;
}

static void grow(ranger *self, fact *join)
{
    range grown = range_union(join->value, join->outcome);
    if (range_is_empty(join->value)) {
        join->value = grown;
        return;
    }
    const ir_node *step = step_of(self, join);
    bool doubles = step && (step->op.code == OP_MUL || step->op.code == OP_SHL);
    /* Plain unions would not converge on an induction variable, so widen it at once. */
    bool counts = step && !doubles;
    unsigned plain = self->effort == EFFORT_QUICK ? QUICK_PLAIN_GROWTHS : FULL_PLAIN_GROWTHS;
    if (doubles)
        plain = DOUBLING_GROWTHS;
    if (counts && join->growths < plain)
        join->growths = plain;
    if (++join->growths <= plain) {
        join->value = grown;
        return;
    }
    const threshold_list *list = counts ? self->exact_thresholds : self->thresholds;
    if (list && join->growths <= plain + THRESHOLD_GROWTHS)
        join->value = range_widen(join->value, grown, list->values, list->count);
    else
        join->value = range_widen(join->value, grown, NULL, 0);
}

/* The joins from LEVEL on, which may grow in number as they are evaluated. */
#define FOR_EACH_MEMBER(self, level, member)                                                       \
    for (unsigned at = (level)-1; at < (self)->open.count; at++)                                   \
        if (((member) = (self)->open.items[at]))

/* Grows each guess to include its outcome.  False if they all included it already. */
static bool grow_members(ranger *self, unsigned level, bool give_up)
{
    bool grew = false;
    fact *member = NULL;
    FOR_EACH_MEMBER (self, level, member) {
        if (range_within(member->outcome, member->value))
            continue;
        grew = true;
        if (give_up)
            member->value = member->value->type->varying;
        else
            grow(self, member);
    }
    return grew;
}

/* Replaces confirmed guesses by their outcomes, which are sound too.  Returns how many joins there
   are, or 0 if none became narrower. */
static unsigned narrow_members(ranger *self, unsigned level)
{
    bool gained = false;
    unsigned count = 0;
    fact *member = NULL;
    FOR_EACH_MEMBER (self, level, member) {
        gained |= !range_within(member->value, member->outcome);
        member->value = member->outcome;
        count++;
    }
    return gained ? count : 0;
}

/* Iterates the component that starts at LEVEL.  False if it turns out to be part of a larger one.
 */
static bool solve_component(ranger *self, unsigned level, unsigned first_tentative)
{
    /* A further pass lets one join profit from the narrowing of another. */
    unsigned narrowings = self->effort == EFFORT_QUICK ? 1 : 2;
    for (unsigned pass = 0; !self->is_halted && self->lowest_level >= level; pass++) {
        if (!grow_members(self, level, pass >= MAX_PASSES) &&
            (narrow_members(self, level) < 2 || !narrowings--))
            return true;
        forget_tentative(self, first_tentative);
        fact *member = NULL;
        FOR_EACH_MEMBER (self, level, member) {
            self->steps_left--;
            member->outcome = member->rule->compute(self, member);
        }
    }
    return false;
}

/* Tightening makes queries about the loop, whose answers may use the join's old value.  If the
   value improves, they are forgotten so that they can improve too. */
static void tighten(ranger *self, fact *join)
{
    unsigned kept = self->premature.count;
    self->tightenings++;
    range tighter = join->rule->tighten(self, join);
    self->tightenings--;
    if (tighter != join->value || self->is_halted)
        while (self->premature.count > kept)
            self->premature.items[--self->premature.count]->state = FACT_UNSEEN;
    if (!self->tightenings)
        self->premature.count = 0;
    if (!self->is_halted && tighter != join->value)
        store(self, join, tighter);
}

/* Makes a solved component final, and tightens it, outermost join first. */
static void commit_component(ranger *self, unsigned level, unsigned first_tentative)
{
    forget_tentative(self, first_tentative);
    fact_list members = {0};
    fact *member = NULL;
    FOR_EACH_MEMBER (self, level, member) {
        member->state = FACT_FINAL;
        if (member->rule->tighten)
            VECTOR_PUSH(ir_arena(self->function), members, member);
    }
    self->open.count = level - 1;
    self->lowest_level = NO_LEVEL;
    for (unsigned i = 0; i < members.count; i++)
        tighten(self, members.items[i]);
    for (unsigned i = 0; self->is_halted && i < members.count; i++)
        members.items[i]->state = FACT_UNSEEN;
}

static range evaluate_plain(ranger *self, fact *f)
{
    range value = f->rule->compute(self, f);
    if (!self->is_halted)
        store(self, f, value);
    return value;
}

static range evaluate_join(ranger *self, fact *join)
{
    if (!self->open.count && self->thresholds) {
        self->thresholds->count = 0;
        if (self->exact_thresholds)
            self->exact_thresholds->count = 0;
    }
    unsigned first_tentative = self->tentative.count;
    VECTOR_PUSH(ir_arena(self->function), self->open, join);
    unsigned level = join->level = self->open.count;
    join->state = FACT_OPEN;
    join->value = join->unknown->type->empty;
    join->is_used = false;
    join->growths = 0;
    join->outcome = join->rule->compute(self, join);
    if (self->is_halted)
        return join->unknown;

    if (!join->is_used) {
        self->open.items[level - 1] = NULL;
        self->open.count -= self->open.count == level;
        store(self, join, join->outcome);
        return join->outcome;
    }
    if (!solve_component(self, level, first_tentative))
        return join->outcome;
    commit_component(self, level, first_tentative);
    return join->value;
}

range solver_evaluate(ranger *self, fact *f)
{
    /* Meeting a waiting fact means that a cycle is longer than the depth limit.  It is cut here. */
    if (self->is_halted || f->state == FACT_WAITING)
        return f->unknown;
    if (f->state == FACT_OPEN || f->state == FACT_TENTATIVE) {
        f->is_used = true;
        rest_on(self, f->level);
        return f->value;
    }
    if (self->steps_left <= 0 || self->depth >= self->depth_limit) {
        self->is_halted = true;
        self->too_deep = self->steps_left > 0 ? f : NULL;
        return f->unknown;
    }
    self->steps_left--;

    unsigned outer_level = solver_begin_probe(self);
    self->depth++;
    range value = f->rule->is_join ? evaluate_join(self, f) : evaluate_plain(self, f);
    self->depth--;
    solver_end_probe(self, outer_level);
    return self->is_halted ? f->unknown : value;
}

/* Forgets whatever a halted evaluation has left unfinished. */
static void resume(ranger *self)
{
    forget_tentative(self, 0);
    fact *member = NULL;
    FOR_EACH_MEMBER (self, 1, member) {
        member->state = FACT_UNSEEN;
    }
    self->open.count = 0;
    self->lowest_level = NO_LEVEL;
    self->is_halted = false;
}

/* Evaluates the fact that was beyond the depth limit, after any that are too deep for it in turn.
   False if the steps have run out. */
static bool work_off(ranger *self)
{
    fact_list *waiting = &self->waiting;
    while (self->is_halted || waiting->count) {
        if (self->is_halted) {
            resume(self);
            if (!self->too_deep)
                return false;
            if (waiting->count) {
                fact *top = waiting->items[waiting->count - 1];
                if (top == self->too_deep)
                    store(self, top, top->unknown);
                else if (top->state == FACT_UNSEEN)
                    top->state = FACT_WAITING;
            }
            VECTOR_PUSH(ir_arena(self->function), *waiting, self->too_deep);
        }
        fact *next = waiting->items[waiting->count - 1];
        if (next->state == FACT_WAITING)
            next->state = FACT_UNSEEN;
        solver_value(self, next);
        waiting->count -= !self->is_halted;
    }
    return true;
}

bool solver_recover(ranger *self)
{
    if (work_off(self))
        return true;
    while (self->waiting.count) {
        fact *f = self->waiting.items[--self->waiting.count];
        if (f->state == FACT_WAITING)
            f->state = FACT_UNSEEN;
    }
    self->ran_out = true;
    return false;
}
