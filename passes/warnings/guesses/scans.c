#include "passes/warnings/guesses/scans.h"

#include "gori/induction/steps.h"
#include "ir/order.h"
#include "ir/program.h"

enum { MAX_PLACES = 12 };

static bool calls_one_of(const ir_node *node, const char *const *names)
{
    const char *name = node->kind == IR_CALL && node->arity && node->operands[0]
                           ? node->block->function->calls->callee_of(node).library_name
                           : NULL;
    for (; name && *names; names++)
        if (strcmp(name, *names) == 0)
            return true;
    return false;
}

static bool is_scanned_index(viewpoint at, ir_node *index)
{
    static const char *const spans[] = {"strspn", "strcspn", NULL};
    loop_step step;
    if (ir_definition(index)->kind == IR_PHI)
        return ir_heads_loop(index->block) && step_of_iteration(at.query, index, 0, &step) &&
               step.amount.low >= 0 && step.amount.high == 1;
    return calls_one_of(index, spans);
}

bool scans_explain_distance(viewpoint at, const linear *distance)
{
    for (const term *t = distance->terms; t < distance->terms + distance->count; t++)
        if ((t->factor != 1 && t->factor != -1) || !is_scanned_index(at, t->name))
            return false;
    return !distance->invalid && distance->constant >= -LIKELY_REACH &&
           distance->constant <= LIKELY_REACH;
}

/* The places that a pointer has been at. */
typedef struct trail {
    unsigned count;
    address places[MAX_PLACES];
    /* Whether the way from each to the end leads through a search or a loop.  Mere choices, as
       between a pair of buffers, may be made so that two pointers always differ. */
    bool is_scanned[MAX_PLACES];
} trail;

static void add_place(trail *t, viewpoint at, ir_node *pointer, bool is_scanned)
{
    if (t->count == MAX_PLACES || pointer->op.type->kind != TYPE_POINTER || ir_is_number(pointer))
        return;
    address *place = &t->places[t->count];
    address_of_pointer(at, pointer, place);
    for (const address *earlier = t->places; earlier < place; earlier++)
        if (address_shares_base(earlier, place))
            return;
    t->is_scanned[t->count++] = is_scanned;
}

/* The longest step on a back edge of PHI; 0 if it only chooses among pointers. */
static num longest_step(range_query *query, const ir_node *phi)
{
    num longest = 0;
    for (unsigned i = 0; i < phi->arity; i++) {
        viewpoint along = {query, ir_along(&phi->block->preds[i])};
        address next;
        if (!ir_is_back_edge(&phi->block->preds[i]))
            continue;
        address_of_pointer(along, phi->operands[i], &next);
        interval step = offset_bounds(along, &next.offset);
        longest = num_max(longest, num_max(step.high, -step.low));
    }
    return longest;
}

static void follow_trail(viewpoint at, const address *end, trail *t)
{
    static const char *const searches[] = {"strchr", "strrchr",   "strstr",     "strpbrk",
                                           "memchr", "memrchr",   "index",      "rindex",
                                           "strtok", "strchrnul", "strcasestr", NULL};
    t->places[0] = *end;
    t->is_scanned[0] = false;
    t->count = 1;
    for (unsigned i = 0; i < t->count; i++) {
        ir_node *root = t->places[i].root;
        if (!root || !ir_is_stable_name(root) || !scans_explain_distance(at, &t->places[i].offset))
            continue;
        if (calls_one_of(ir_definition(root), searches))
            add_place(t, viewpoint_before(at.query, root), root->operands[0], true);
        /* A loop that takes longer steps may go from one string to the next. */
        num step = root->kind == IR_PHI ? longest_step(at.query, root) : UNBOUNDED;
        for (unsigned k = 0; step <= 1 && k < root->arity; k++)
            add_place(t, (viewpoint){at.query, ir_along(&root->block->preds[k])}, root->operands[k],
                      t->is_scanned[i] || step);
    }
}

static bool are_in_one_string(viewpoint at, const address *a, const address *b)
{
    linear apart = form_sum(a->offset, &b->offset, -1);
    linear parts_apart = form_sum(a->part_start, &b->part_start, -1);
    return address_shares_base(a, b) && scans_explain_distance(at, &apart) &&
           (a->part_size == SIZE_UNKNOWN || b->part_size == SIZE_UNKNOWN ||
            linear_is_zero(&parts_apart));
}

bool scans_share_string(viewpoint at, const address *a, const address *b)
{
    trail first, second;
    follow_trail(at, a, &first);
    follow_trail(at, b, &second);
    for (unsigned i = 0; i < first.count; i++)
        for (unsigned k = 0; k < second.count; k++)
            if ((first.is_scanned[i] || second.is_scanned[k]) &&
                are_in_one_string(at, &first.places[i], &second.places[k]))
                return true;
    return false;
}
