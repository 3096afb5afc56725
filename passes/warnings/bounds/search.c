#include "passes/warnings/bounds/search.h"

#include "ir/order.h"
#include "passes/warnings/bounds/buffers.h"
#include "passes/warnings/bounds/origins.h"
#include "passes/warnings/bounds/tests.h"
#include "passes/warnings/guesses/admitted.h"
#include "passes/warnings/guesses/install.h"

/* For one need: witnesses tried, and iterations that are run one by one. */
enum { MAX_TRIES = 48, MAX_SCANNED = 1024 };
/* For one step: names, facts, a callee's constants, and operators entered. */
enum { MAX_NAMES = 8, MAX_FACTS = 32, MAX_CONSTANTS = 4, MAX_NESTING = 3 };
/* Dominators of a latch that are searched for exits, and branches in a row that are searched for a
   test that comes too late. */
enum { MAX_BODY_BLOCKS = 32, MAX_LATER_BRANCHES = 2 };

typedef struct search {
    analysis *a;
    const need *wanted;
    witness w;
    unsigned tries_left;
    witness_visitor visit;
    void *data;
} search;

/* How a name enters the need's forms. */
typedef enum { ROLE_TERM, ROLE_MONOTONE, ROLE_MASKED } name_role;

typedef struct open_names {
    unsigned count;
    ir_node *names[MAX_NAMES];
    name_role roles[MAX_NAMES];
} open_names;

typedef struct fact_list {
    unsigned count;
    const comparison_fact *facts[MAX_FACTS];
} fact_list;

static bool explore(search *s);

static bool try_choice(search *s, choice made)
{
    if (!s->tries_left || made.value.invalid)
        return false;
    s->tries_left--;
    s->w.choices[s->w.count++] = made;
    const bool is_over = explore(s);
    s->w.count--;
    return is_over;
}

static void add_facts(fact_list *list, const comparison_fact *fact)
{
    for (; fact && list->count < MAX_FACTS; fact = fact->next)
        list->facts[list->count++] = fact;
}

/* What holds at the statement, and on the edges that have been chosen. */
static void list_facts(search *s, fact_list *list)
{
    list->count = 0;
    ir_block *last = s->wanted->statement->block;
    for (unsigned i = s->w.count; i--;) {
        const ir_edge *edge = s->w.choices[i].edge;
        if (!edge)
            continue;
        add_facts(list, facts_on_edge(s->a, edge));
        const comparison_fact *shared = facts_in_block(s->a, edge->to);
        for (const comparison_fact *fact = facts_in_block(s->a, edge->from);
             fact && fact != shared && list->count < MAX_FACTS; fact = fact->next)
            list->facts[list->count++] = fact;
    }
    add_facts(list, facts_in_block(s->a, last));
}

static void add_names(search *s, const linear *form, name_role role, unsigned depth,
                      open_names *list)
{
    for (unsigned i = form->count; i-- && list->count < MAX_NAMES;) {
        ir_node *name = form->terms[i].name;
        bool is_new = !is_region(s->a, name);
        for (unsigned j = 0; j < list->count; j++)
            is_new &= list->names[j] != name;
        if (!is_new)
            continue;
        list->names[list->count] = name;
        list->roles[list->count++] = role;
        if (!depth || name->kind != IR_OPERATION)
            continue;
        const opcode code = name->op.code;
        const bool masks = code == OP_AND || code == OP_MOD || code == OP_CONVERT;
        if (!masks && code != OP_DIV && code != OP_SHR && code != OP_SHL && code != OP_MUL &&
            code != OP_SQUARE)
            continue;
        for (unsigned j = 0; j < name->arity; j++) {
            const linear inner = value_of(s->a, &s->w, name->operands[j]);
            add_names(s, &inner, masks || role == ROLE_MASKED ? ROLE_MASKED : ROLE_MONOTONE,
                      depth - 1, list);
        }
    }
}

static void list_names(search *s, const measure *found, open_names *list)
{
    list->count = 0;
    const bool is_open = !found->has_extent && found->base && found->base->kind == IR_PHI;
    if (is_open) {
        list->names[0] = found->base;
        list->roles[list->count++] = ROLE_TERM;
        return;
    }
    add_names(s, &found->offset, ROLE_TERM, MAX_NESTING, list);
    add_names(s, &found->size, ROLE_TERM, MAX_NESTING, list);
    if (found->has_extent)
        add_names(s, &found->room.size, ROLE_TERM, 0, list);
    if (!s->wanted->times || is_access(s->wanted) || !found->offset.invalid)
        return;
    const linear factors[] = {value_of_sum(s->a, &s->w, &s->wanted->start),
                              value_of(s->a, &s->w, s->wanted->times)};
    for (unsigned i = 0; i < 2; i++)
        add_names(s, &factors[i], ROLE_MONOTONE, MAX_NESTING, list);
}

/* Loops */

static bool try_iteration(search *s, choice_kind kind, ir_node *phi, linear iteration,
                          const ir_node *test)
{
    return (!is_number(&iteration) || iteration.constant >= 0) &&
           try_choice(s, (choice){.kind = kind,
                                  .name = phi,
                                  .value = iteration,
                                  .block = phi->block,
                                  .source = test});
}

/* A mask or a divisor may be at fault in the middle of a loop, and at neither end. */
static bool scan_iterations(search *s, ir_node *phi, num last, const ir_node *test)
{
    choice *made = &s->w.choices[s->w.count++];
    *made =
        (choice){.kind = CHOICE_SOME_ITERATION, .name = phi, .block = phi->block, .source = test};
    measure found = {0};
    for (num i = 1; i < last && i <= MAX_SCANNED && !found.fault; i++) {
        made->value = form_of_number(i);
        measure_need(s->a, &s->w, s->wanted, &found);
        if (!is_number(&found.offset))
            break;
    }
    s->w.count--;
    return found.fault && try_choice(s, *made);
}

/* The iteration in which the divisor is 0, if the loop gets so far. */
static bool try_zero_crossing(search *s, ir_node *phi, num last, const ir_node *test)
{
    const comparison_fact is_zero = {.left = s->wanted->start.addends[0].value, .order = REL_EQ};
    bool is_last = false;
    const linear iteration = turning_iteration(s->a, &s->w, phi->block, &is_zero, &is_last);
    return is_number(&iteration) && iteration.constant < last &&
           try_iteration(s, CHOICE_SOME_ITERATION, phi, iteration, test);
}

/* EXIT leaves the loop, and is passed in every iteration. */
static bool try_exit(search *s, ir_node *phi, name_role role, const ir_edge *exit)
{
    ir_block *block = s->wanted->statement->block;
    const ir_node *test = exit->from->branch;
    const bool is_inside = s->a->host->is_in_loop(block, phi->block);
    const ir_edge *onwards = ir_other_edge(exit);
    const bool is_tested_first = is_inside && ir_edge_dominates(onwards, ir_start(block));
    for (const comparison_fact *fact = facts_on_edge(s->a, onwards); fact; fact = fact->next) {
        bool is_last = false;
        linear last = turning_iteration(s->a, &s->w, phi->block, fact, &is_last);
        if (last.invalid || !is_last)
            continue;
        linear_add_constant(&last, !is_tested_first, 1);
        if (try_iteration(s, is_inside ? CHOICE_LAST_ITERATION : CHOICE_AFTER_LOOP, phi, last,
                          test))
            return true;
        if (!is_inside || !is_number(&last))
            continue;
        if (role == ROLE_MASKED
                ? is_access(s->wanted) && scan_iterations(s, phi, last.constant, test)
                : s->wanted->kind == NEED_DIVISOR && try_zero_crossing(s, phi, last.constant, test))
            return true;
    }
    return false;
}

/* The iterations at which a test inside the loop starts or stops letting the statement run. */
static bool try_inner_tests(search *s, ir_node *phi)
{
    ir_block *header = phi->block;
    for (const comparison_fact *fact = facts_in_block(s->a, s->wanted->statement->block);
         fact && ir_dominates(header, fact->edge->from); fact = fact->next) {
        if (exit_from_loop(s->a, fact->edge->from, header) || fact->order == REL_NE)
            continue;
        bool is_last = false;
        const linear iteration = turning_iteration(s->a, &s->w, header, fact, &is_last);
        if (try_iteration(s, CHOICE_SOME_ITERATION, phi, iteration, fact->edge->from->branch))
            return true;
    }
    return false;
}

static bool try_loop(search *s, ir_node *phi, name_role role)
{
    ir_block *header = phi->block, *block = NULL;
    const counter *counts = counter_of(s->a, phi);
    if (choice_at(&s->w, header) || !counts->first)
        return false;
    for (const ir_edge *edge = header->preds; edge < header->preds + header->pred_count; edge++)
        block = ir_is_back_edge(edge) ? edge->from : block;
    for (unsigned i = 0;
         counts->step && block && i < MAX_BODY_BLOCKS && ir_dominates(header, block); i++) {
        const ir_edge *exit = exit_from_loop(s->a, block, header);
        if (exit && try_exit(s, phi, role, exit))
            return true;
        block = block->dominator;
    }
    return s->a->host->is_in_loop(s->wanted->statement->block, header) &&
           (try_iteration(s, CHOICE_FIRST_ITERATION, phi, form_of_number(0), header->branch) ||
            (counts->step && try_inner_tests(s, phi)));
}

/* Guards */

static bool try_value(search *s, choice_kind kind, ir_node *name, linear value,
                      const ir_node *source)
{
    const range_type *type = name->op.type;
    return (!is_number(&value) || (type->min <= value.constant && value.constant <= type->max)) &&
           try_choice(s, (choice){.kind = kind,
                                  .name = name,
                                  .value = value,
                                  .block = source->block,
                                  .source = source});
}

/* The value of NAME at which FACT only just holds.  *IS_LEAST says on which side that is. */
static linear boundary_of(search *s, const comparison_fact *fact, ir_node *name, bool *is_least)
{
    linear rest = fact->order == REL_NE ? no_form() : slack_of(s->a, &s->w, fact);
    const int64_t factor = rest.invalid ? 0 : linear_remove(&rest, name);
    *is_least = factor > 0 && fact->order != REL_EQ;
    if (!factor || !form_divide(&rest, factor < 0 ? -factor : factor))
        return no_form();
    return form_sum(form_of_number(0), &rest, factor < 0 ? 1 : -1);
}

static measure measure_at(search *s, ir_node *name, linear value)
{
    s->w.choices[s->w.count++] = (choice){.kind = CHOICE_GUARD, .name = name, .value = value};
    measure found;
    measure_need(s->a, &s->w, s->wanted, &found);
    s->w.count--;
    return found;
}

/* Whether the statement ends at the end of its room if NAME is VALUE, to within an element. */
static bool just_fits(search *s, ir_node *name, linear value)
{
    const measure found = measure_at(s, name, value);
    const linear spare = form_sum(form_sum(found.room.size, &found.offset, -1), &found.size, -1);
    return found.has_extent && is_number(&spare) && spare.constant >= 0 &&
           spare.constant < found.element_size;
}

/* The test that keeps the statement just inside the far end of its room, or null.  It shows that
   the programmer tests NAME for this statement's sake. */
static const ir_node *exact_guard(search *s, const fact_list *known, ir_node *name)
{
    for (unsigned i = 0; i < known->count; i++) {
        bool is_least = false;
        const linear most = boundary_of(s, known->facts[i], name, &is_least);
        if (!most.invalid && !is_least && known->facts[i]->order != REL_EQ &&
            just_fits(s, name, most))
            return known->facts[i]->edge->from->branch;
    }
    return NULL;
}

/* A member is state that the rest of the program may keep in range. */
static bool is_member(const search *s, const ir_node *name)
{
    ir_path paths[MAX_PATHS];
    return name->kind == IR_LOAD && s->a->host->paths_in(name, paths) && paths[0].name;
}

/* Whether NAME comes from outside as it is, so that nothing but a test can keep it in range. */
static bool is_raw_input(const search *s, const ir_node *name)
{
    static const char *const parsers[] = {"atoi",    "atol",  "atoll", "strtol",
                                          "strtoll", "fgetc", "getc",  "getchar"};
    if (name->kind == IR_PHI || name->kind == IR_OPERATION)
        return false;
    if (s->a->job->unit->is_strict)
        return true;
    if (name->op.type->precision < s->a->function->int_precision)
        return !is_member(s, name);
    if (name->kind != IR_CALL)
        return false;
    const library_name callee = s->a->host->library_function(name);
    for (size_t i = 0; i < sizeof parsers / sizeof *parsers; i++)
        if (strcmp(callee.text, parsers[i]) == 0)
            return true;
    return false;
}

static bool try_untested_side(search *s, const measure *found, const fact_list *known,
                              ir_node *name)
{
    linear rest = linear_factor(&found->offset, name) ? found->offset : found->size;
    const int64_t factor = linear_remove(&rest, name);
    if (factor <= 0 || !is_number(&rest) || !is_access(s->wanted) || !is_raw_input(s, name))
        return false;
    linear value = form_of_number(-1 - rest.constant);
    form_divide(&value, factor);
    const ir_node *test = value.constant < name->op.type->min ? NULL : exact_guard(s, known, name);
    return test && try_value(s, CHOICE_UNTESTED, name, value, test);
}

/* The call whose result FACT tests, if its callee may be testing NAME. */
static ir_node *predicate_in(search *s, const comparison_fact *fact, const ir_node *name)
{
    ir_node *call = fact->left;
    while (call->id && ir_definition(call)->kind == IR_OPERATION && call->arity == 1)
        call = call->operands[0];
    if (call->kind != IR_CALL || !call->arity || !s->a->host->is_predicate(call))
        return NULL;
    for (unsigned i = 0; i < call->arity; i++) {
        const linear argument = value_of(s->a, &s->w, call->operands[i]);
        if (!argument.invalid &&
            (linear_factor(&argument, name) || (name->kind == IR_LOAD && base_of(&argument))))
            return call;
    }
    return NULL;
}

/* The greatest value of NAME at POINT, if FACT is about a callee that limits it. */
static linear limit_by_predicate(search *s, const comparison_fact *fact, ir_node *name,
                                 ir_point point)
{
    analysis *a = s->a;
    const ir_node *call = predicate_in(s, fact, name);
    /* What the faulty call itself asserts is no test that comes too late. */
    if (!call || call == s->wanted->statement)
        return no_form();
    range all = ir_known(name);
    guesses_look_around(a->engine, 1, &a->visits_left);
    range values = admitted_value(a->engine, name, point, all);
    if (name->kind == IR_LOAD)
        values = admitted_pointee(a->engine, name, values);
    return !range_is_empty(values) && irange_high(values) < irange_high(all)
               ? form_of_number(irange_high(values))
               : no_form();
}

static bool try_predicate(search *s, const comparison_fact *fact, ir_node *name)
{
    return try_value(s, CHOICE_PREDICATE, name,
                     limit_by_predicate(s, fact, name, ir_before(s->wanted->statement)),
                     fact->edge->from->branch);
}

/* The greatest value of NAME along EDGE.  Invalid if the test also picks the least, as for a group
   of an enumeration.  Sets *IS_TESTED if it says anything of NAME. */
static linear limit_along(search *s, const ir_edge *edge, ir_node *name, bool *is_tested)
{
    linear most = no_form();
    for (const comparison_fact *fact = facts_on_edge(s->a, edge); fact; fact = fact->next) {
        bool is_least = false;
        linear limit = boundary_of(s, fact, name, &is_least);
        const bool is_direct = !limit.invalid;
        if (!is_direct)
            limit = limit_by_predicate(s, fact, name, ir_along(edge));
        *is_tested |= !limit.invalid;
        if (is_direct && (fact->order == REL_EQ || (is_least && !linear_is_zero(&limit))))
            return no_form();
        if (!limit.invalid && !(is_direct && is_least))
            most = limit;
    }
    return most;
}

/* Whether BLOCK's test is the C library's `assert`, which says that no other value is expected. */
static bool ends_in_assert(const search *s, ir_block *block)
{
    for (unsigned i = 0; i < block->succ_count; i++) {
        const ir_node *last = ir_read(ir_succ(block, i)->to)->last;
        if (last && last->kind == IR_CALL &&
            strstr(s->a->host->library_function(last).text, "assert"))
            return true;
    }
    return false;
}

/* The first test of NAME from the end of BLOCK on.  If it compares with the end of the room, even
   off by one, the programmer expects values beyond that. */
static bool try_later_test(search *s, ir_node *name, ir_block *block, unsigned branches)
{
    const ir_node *test = ir_read(block)->branch;
    if (!test || test->kind != IR_BRANCH || ends_in_assert(s, block))
        return false;
    bool is_tested = false;
    for (unsigned i = 0; i < block->succ_count; i++) {
        linear last = limit_along(s, ir_succ(block, i), name, &is_tested);
        for (unsigned j = 0; j < 2 && !last.invalid; j++) {
            linear beyond = last;
            linear_add_constant(&beyond, 1, 1);
            if (just_fits(s, name, last))
                return try_value(s, CHOICE_TESTED_LATE, name, beyond, test);
            linear_add_constant(&last, -1, 1);
        }
    }
    for (unsigned i = 0; i < block->succ_count && !is_tested && branches > 1; i++) {
        ir_block *next = ir_read(ir_succ(block, i)->to);
        if (next->pred_count == 1 && try_later_test(s, name, next, branches - 1))
            return true;
    }
    return false;
}

/* Whether FACT, which looks like a least value for NAME, only leaves out a group, as the `default`
   of a `switch` does, and the values below that group are in bounds. */
static bool leaves_out_group(search *s, const comparison_fact *fact, ir_node *name)
{
    const linear tested = value_of(s->a, &s->w, fact->left);
    return fact->right && !fact->left->op.type->is_signed && !tested.invalid && tested.count == 1 &&
           linear_factor(&tested, name) == 1 && tested.constant < 0 &&
           !measure_at(s, name, form_of_number(-1 - tested.constant)).fault;
}

static bool try_guards(search *s, const measure *found, ir_node *name, name_role role)
{
    fact_list known;
    list_facts(s, &known);
    for (unsigned i = 0; i < known.count; i++) {
        const comparison_fact *fact = known.facts[i];
        if (is_access(s->wanted) && try_predicate(s, fact, name))
            return true;
        bool is_least = false;
        const linear value = boundary_of(s, fact, name, &is_least);
        if (value.invalid || (role != ROLE_TERM && value.count))
            continue;
        /* Most tests of a sign or for emptiness are not meant as a limit. */
        if (is_least && !value.count && (value.constant == 0 || value.constant == 1) &&
            !s->a->job->is_after_inlining && !exact_guard(s, &known, name))
            continue;
        if (is_least && !s->a->job->is_after_inlining && leaves_out_group(s, fact, name))
            continue;
        if (try_value(s, CHOICE_GUARD, name, value, fact->edge->from->branch))
            return true;
    }
    if (role != ROLE_TERM)
        return false;
    /* After inlining, a later test may belong to another function. */
    const bool may_be_late =
        !s->w.count && found->has_extent && is_access(s->wanted) && !s->a->job->is_after_inlining;
    return try_untested_side(s, found, &known, name) ||
           (may_be_late &&
            try_later_test(s, name, s->wanted->statement->block, MAX_LATER_BRANCHES));
}

/* Definitions */

static bool try_edges(search *s, ir_node *phi)
{
    for (unsigned i = 0; i < phi->arity && phi->arity <= BOUNDS_MAX_EDGES; i++) {
        const ir_edge *edge = &phi->block->preds[i];
        if (edge->kind != EDGE_IRREGULAR && try_choice(s, (choice){.kind = CHOICE_EDGE,
                                                                   .name = phi,
                                                                   .block = phi->block,
                                                                   .edge = edge,
                                                                   .source = phi->operands[i]}))
            return true;
    }
    return false;
}

static bool try_results(search *s, ir_node *call)
{
    const buffer_function *callee = buffer_function_of(s->a, call);
    if (callee)
        return (callee->results & RETURNS_LENGTH &&
                try_value(s, CHOICE_FULL_RESULT, call,
                          value_of(s->a, &s->w, call->operands[callee->length]), call)) ||
               (callee->results & RETURNS_FAILURE &&
                try_value(s, CHOICE_RETURNED, call, form_of_number(-1), call));
    ir_returned_constant constants[MAX_CONSTANTS];
    const unsigned count = s->a->host->returned_constants(call, constants, MAX_CONSTANTS);
    for (unsigned i = 0; i < count; i++)
        if (try_choice(s, (choice){.kind = CHOICE_RETURNED,
                                   .name = call,
                                   .value = form_of_number(constants[i].value),
                                   .block = call->block,
                                   .source = call,
                                   .line = constants[i].line}))
            return true;
    return false;
}

/* A minimum or a maximum is a guard that the front end has folded. */
static bool try_clamp(search *s, ir_node *name)
{
    for (unsigned i = 0; i < 2; i++) {
        const linear limit = value_of(s->a, &s->w, name->operands[i]);
        if ((name->op.code == OP_MIN || s->a->job->is_after_inlining) &&
            try_value(s, CHOICE_GUARD, name, limit, name))
            return true;
    }
    return false;
}

static bool try_name(search *s, const measure *found, ir_node *name, name_role role)
{
    const bool is_phi = name->kind == IR_PHI, is_loop = is_phi && ir_heads_loop(name->block);
    if (is_loop && try_loop(s, name, role))
        return true;
    if (role == ROLE_MASKED || (is_loop && counter_of(s->a, name)->step))
        return false;
    if (is_phi && !is_loop && try_edges(s, name))
        return true;
    if (name->op.type->kind == TYPE_POINTER)
        return false;
    ir_node *stored = s->a->job->is_after_inlining ? constant_stored_for(s->a, name) : NULL;
    if (stored && try_value(s, CHOICE_STORED, name, value_of(s->a, NULL, stored), name))
        return true;
    if (name->kind == IR_CALL && try_results(s, name))
        return true;
    if (name->kind == IR_OPERATION && (name->op.code == OP_MIN || name->op.code == OP_MAX) &&
        try_clamp(s, name))
        return true;
    return try_guards(s, found, name, role);
}

static bool explore(search *s)
{
    measure found;
    measure_need(s->a, &s->w, s->wanted, &found);
    if (s->visit(s->a, s->wanted, &s->w, &found, s->data))
        return true;
    if (found.fault || found.is_safe || s->w.count == MAX_CHOICES)
        return false;
    const bool is_promising = found.has_extent || s->wanted->kind != NEED_ELEMENT ||
                              (found.base && found.base->kind == IR_PHI) ||
                              (found.base && found.base->kind == IR_PARAMETER && s->a->job->own_id);
    open_names open = {0};
    if (is_promising)
        list_names(s, &found, &open);
    for (unsigned i = 0; i < open.count && s->tries_left; i++)
        if (try_name(s, &found, open.names[i], open.roles[i]))
            return true;
    return false;
}

bool search_witnesses(analysis *a, const need *wanted, witness_visitor visit, void *data)
{
    search s = {.a = a, .wanted = wanted, .tries_left = MAX_TRIES, .visit = visit, .data = data};
    return explore(&s);
}
