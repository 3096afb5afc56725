#include "testsuite/unit/claims.h"

#include "ir/build.h"
#include "testsuite/unit/check.h"
#include "testsuite/unit/reals.h"

#include <inttypes.h>

enum { PAIRS_PER_PLACE = 8 };

typedef VECTOR(const host_value *) value_list;

static bool passes(const visit *seen, place where)
{
    return where.edge ? seen->left_by == where.edge : where.position <= seen->reached;
}

static const visit_list *visits_of(const subject *s, place where)
{
    return &s->log.visits[where.block->id];
}

/* The first visit that passes WHERE and sees A and B in one of the orders WANTED, or null. */
static const visit *find_order(const subject *s, const question *q, relation wanted)
{
    const visit_list *visits = visits_of(s, q->where);
    for (unsigned i = 0; wanted && i < visits->count; i++) {
        const visit *seen = &visits->items[i];
        if (passes(seen, q->where) &&
            wanted & order_of(q->a->op.type, visit_value(seen, q->a), visit_value(seen, q->b)))
            return seen;
    }
    return NULL;
}

static const visit *first_visit(const subject *s, place where)
{
    const visit_list *visits = visits_of(s, where);
    for (unsigned i = 0; i < visits->count; i++)
        if (passes(&visits->items[i], where))
            return &visits->items[i];
    return NULL;
}

/* Nearest first. */
static value_list available_at(subject *s, place where)
{
    value_list names = {0};
    for (const host_block *block = where.block; block; block = block->dominator) {
        for (unsigned i = block->statements.count; i-- > 0;) {
            const host_value *name = block->statements.items[i];
            if (name->id && (block != where.block || name->position < where.position))
                VECTOR_PUSH(host_arena(&s->function), names, name);
        }
    }
    return names;
}

void subject_add_question(subject *s, question q)
{
    VECTOR_PUSH(host_arena(&s->function), s->questions, q);
}

/* A constant that VALUE only just reaches at WHERE, which SEEN passes. */
static const host_value *extreme_of(subject *s, const host_value *value, place where,
                                    const visit *seen)
{
    const range_type *type = value->op.type;
    relation beyond = random_below(&s->seed, 2) ? REL_LT : REL_GT;
    const visit_list *visits = visits_of(s, where);
    num best = visit_value(seen, value);
    for (; seen < visits->items + visits->count; seen++)
        if (passes(seen, where) && order_of(type, visit_value(seen, value), best) == beyond)
            best = visit_value(seen, value);
    return type->kind == TYPE_FLOAT ? host_real(type, real_from_num(best))
                                    : host_constant(type, best);
}

static void add_pair(subject *s, place where, const value_list *names, const visit *seen)
{
    question q = {.kind = random_below(&s->seed, 2) ? ASK_HOLDS : ASK_ORDER, .where = where};
    q.a = names->items[random_below(&s->seed, 1 + random_below(&s->seed, names->count))];
    for (unsigned attempts = random_below(&s->seed, 8); attempts && !q.b; attempts--) {
        const host_value *other = names->items[random_below(&s->seed, names->count)];
        if (other->op.type == q.a->op.type && (other != q.a || attempts == 1))
            q.b = other;
    }
    if (!q.b)
        q.b = extreme_of(s, q.a, where, seen);
    q.asked = 1 + random_below(&s->seed, q.a->op.type->kind == TYPE_FLOAT ? REL_ANY - 1 : REL_GE);
    subject_add_question(s, q);
}

/* No answer about a place that no run passes can be refuted, so few are asked for. */
static void add_place(subject *s, place where)
{
    value_list names = available_at(s, where);
    const visit *seen = first_visit(s, where);
    for (unsigned i = 0; i < names.count && (seen || i < 2); i++)
        subject_add_question(s, (question){.kind = ASK_AT, .where = where, .a = names.items[i]});
    for (unsigned i = 0; seen && names.count && i < PAIRS_PER_PLACE; i++)
        add_pair(s, where, &names, seen);
}

static void add_block(subject *s, const host_block *block)
{
    if (block->id)
        add_place(s, (place){block, 0, NULL});
    for (unsigned i = 0; i < block->statements.count; i++) {
        const host_value *statement = block->statements.items[i];
        place before = {block, statement->position, NULL}, after = before;
        after.position++;
        if (statement->id)
            subject_add_question(s, (question){.kind = ASK_OF, .where = after, .a = statement});
        if (statement->kind == IR_BRANCH)
            subject_add_question(s, (question){.kind = ASK_BRANCH, .where = after, .a = statement});
        if (statement->position && (statement->kind == IR_ASSUME || !random_below(&s->seed, 4)))
            add_place(s, before);
    }
    if (block->statements.count)
        add_place(s, (place){block, IR_BLOCK_END, NULL});
    for (unsigned i = 0; i < block->succs.count; i++)
        add_place(s, (place){block, IR_BLOCK_END, block->succs.items[i]});
}

void subject_examine(subject *s)
{
    s->log = interpret(&s->function, random_next(&s->seed));
    for (unsigned i = 0; i < s->function.blocks.count; i++)
        add_block(s, s->function.blocks.items[i]);
}

question *subject_shuffled(subject *s)
{
    question *shuffled = ARENA_NEW(host_arena(&s->function), question, s->questions.count);
    for (unsigned i = 0; i < s->questions.count; i++) {
        unsigned other = random_below(&s->seed, i + 1);
        shuffled[i] = shuffled[other];
        shuffled[other] = s->questions.items[i];
    }
    return shuffled;
}

void witness_open(witness *w, subject *about, ranger_effort effort, const char *manner)
{
    *w = (witness){.about = about, .manner = manner, .effort = effort};
    host_view(&w->view, &about->function);
    w->ranger = ranger_new(&w->view, effort);
}

void witness_close(witness *w)
{
    ir_close(&w->view);
}

static void print_relation(relation orders)
{
    printf("{%s%s%s%s}", orders & REL_LT ? "<" : "", orders & REL_EQ ? "=" : "",
           orders & REL_GT ? ">" : "", orders & REL_UNORDERED ? "?" : "");
}

static void print_question(const question *q)
{
    static const char *const calls[] = {[ASK_OF] = "ranger_of",
                                        [ASK_AT] = "ranger_at",
                                        [ASK_HOLDS] = "ranger_holds",
                                        [ASK_ORDER] = "ranger_order",
                                        [ASK_BRANCH] = "ranger_of"};
    printf("asked: %s ", calls[q->kind]);
    host_print_value(stdout, q->a);
    if (q->kind == ASK_HOLDS)
        print_relation(q->asked);
    if (q->b) {
        putchar(' ');
        host_print_value(stdout, q->b);
    }
    if (q->where.edge)
        printf(" on b%u->b%u\n", q->where.block->id, q->where.edge->to->id);
    else if (q->where.position == IR_BLOCK_END)
        printf(" at the end of b%u\n", q->where.block->id);
    else
        printf(" in b%u before position %u\n", q->where.block->id, q->where.position);
}

bool witness_fail(const witness *w, const question *q, const char *fault)
{
    static const char *const efforts[] = {"local", "quick", "full"};
    if (check_has_failed())
        return false;
    check_failed(__FILE__, __LINE__, "%s; %s, %s effort; RANGER_TEST_SEED=%" PRIu64, fault,
                 w->manner, efforts[w->effort], w->about->number);
    host_print(stdout, &w->about->function);
    if (q)
        print_question(q);
    return true;
}

static void print_visit(subject *s, const visit *seen, place where)
{
    value_list names = available_at(s, where);
    printf("\nseen:");
    for (unsigned i = names.count; i-- > 0;) {
        printf(" v%u=", names.items[i]->id);
        host_print_number(stdout, names.items[i]->op.type, visit_value(seen, names.items[i]));
    }
    putchar('\n');
}

/* The first visit that sees a value outside CLAIMED, or null. */
static const visit *find_value_outside(const subject *s, const question *q, range claimed)
{
    const visit_list *visits = visits_of(s, q->where);
    for (unsigned i = 0; !range_is_varying(claimed) && i < visits->count; i++) {
        const visit *seen = &visits->items[i];
        if (!passes(seen, q->where))
            continue;
        num value =
            q->kind == ASK_BRANCH ? seen->left_by->kind == EDGE_IF_TRUE : visit_value(seen, q->a);
        if (!host_range_has(claimed, value))
            return seen;
    }
    return NULL;
}

static void count_answer(const witness *w, const question *q, bool is_informative)
{
    if (!first_visit(w->about, q->where))
        return;
    w->about->totals->checked[q->kind]++;
    w->about->totals->informative[q->kind] += is_informative;
}

static void check_range(witness *w, const question *q, const ir_node *value, range claimed)
{
    count_answer(w, q, !range_within(ir_known(value), claimed));
    const visit *seen = find_value_outside(w->about, q, claimed);
    if (seen && witness_fail(w, q, "a value lies outside its range")) {
        printf("answer: ");
        range_print(stdout, claimed);
        print_visit(w->about, seen, q->where);
    }
}

static void check_order(witness *w, const question *q, relation claimed)
{
    count_answer(w, q, (claimed & REL_ORDERED) != REL_ORDERED && q->a != q->b && q->b->id);
    const visit *seen = find_order(w->about, q, REL_ANY & ~claimed);
    if (seen && witness_fail(w, q, "two values stand in an order that was ruled out")) {
        printf("answer: ");
        print_relation(claimed);
        print_visit(w->about, seen, q->where);
    }
}

answer witness_ask(witness *w, const question *q)
{
    ir_node *a = host_view_value(&w->view, q->a);
    ir_point point = {host_view_block(&w->view, q->where.block), q->where.position};
    if (q->where.edge)
        point = ir_along(host_view_edge(&w->view, q->where.edge));
    if (!q->b) {
        range claimed =
            q->kind == ASK_AT ? ranger_at(w->ranger, a, point) : ranger_of(w->ranger, a);
        check_range(w, q, a, claimed);
        return (answer){.values = claimed};
    }
    ir_node *b = host_view_value(&w->view, q->b);
    const relation orders[] = {
        [TRUTH_FALSE] = REL_ANY & ~q->asked, [TRUTH_TRUE] = q->asked, [TRUTH_UNKNOWN] = REL_ANY};
    relation claimed = q->kind == ASK_ORDER
                           ? ranger_order(w->ranger, a, b, point)
                           : orders[ranger_holds(w->ranger, a, q->asked, b, point)];
    check_order(w, q, claimed);
    return (answer){.orders = claimed};
}

static void check_dead_marks(witness *w, const host_block *block)
{
    subject *s = w->about;
    if (host_view_block(&w->view, block)->dead && s->log.visits[block->id].count &&
        witness_fail(w, NULL, "a block that is reached is marked dead"))
        printf("block: b%u\n", block->id);
    for (unsigned i = 0; i < block->succs.count; i++) {
        place where = {block, IR_BLOCK_END, block->succs.items[i]};
        bool is_dead = host_view_edge(&w->view, where.edge)->dead;
        const visit *seen = first_visit(s, where);
        s->totals->edges++;
        s->totals->dead_edges += is_dead;
        if (is_dead && seen && witness_fail(w, NULL, "an edge that is taken is marked dead")) {
            printf("edge: b%u->b%u", block->id, where.edge->to->id);
            print_visit(s, seen, where);
        }
    }
}

void witness_walk(witness *w, unsigned sparseness)
{
    subject *s = w->about;
    ranger_prepare(w->ranger);
    for (unsigned i = 0; i < w->view.block_count; i++) {
        ir_block *block = w->view.ordered[i];
        bool is_reached = ranger_enter(w->ranger, block);
        for (unsigned k = 0; is_reached && k < s->questions.count; k++) {
            const question *q = &s->questions.items[k];
            if (q->where.block == block->handle && !random_below(&s->seed, sparseness))
                witness_ask(w, q);
        }
        ranger_leave(w->ranger, block);
        check_dead_marks(w, block->handle);
    }
}
