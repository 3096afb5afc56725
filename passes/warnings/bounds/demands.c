#include "passes/warnings/bounds/demands.h"

#include "ir/program.h"
#include "passes/report/capture.h"

enum { MAX_DEMANDS = 6 };

bool bounds_has_demands(const bounds_unit *unit, unsigned id)
{
    return map_get(&unit->demands, id);
}

bool is_made_of_parameters(const linear *form)
{
    for (unsigned i = 0; i < form->count; i++)
        if (form->terms[i].name->kind != IR_PARAMETER)
            return false;
    return !form->invalid;
}

static bool export_form(analysis *a, const linear *form, parameter_form *exported, demand *holder)
{
    *exported = (parameter_form){.constant = form->constant};
    unsigned left = form->count;
    bool exists = true;
    for (unsigned i = 0; left && exists && i < MAX_PARAMETERS; i++) {
        ir_node *parameter = a->function->calls->parameter(a->function, i, &exists);
        exported->factors[i] = parameter ? linear_factor(form, parameter) : 0;
        if (!exported->factors[i])
            continue;
        left--;
        holder->parameter_names[i] =
            text_copy(&a->job->unit->memory, a->job->reporter->name_of(parameter));
    }
    return !left && !form->invalid;
}

static bool import_form(const ir_node *call, const parameter_form *form, ir_sum *sum)
{
    *sum = (ir_sum){.constant = form->constant};
    for (unsigned i = 0; i < MAX_PARAMETERS; i++)
        if (form->factors[i] && (i >= call->arity || !ir_sum_add(sum, call->operands[i],
                                                                 form->factors[i], SUM_CAPACITY)))
            return false;
    return true;
}

static linear value_at_call(analysis *a, const witness *w, const need *wanted,
                            const parameter_form *form)
{
    ir_sum sum;
    return import_form(wanted->statement, form, &sum) ? value_of_sum(a, w, &sum) : no_form();
}

linear demand_iteration(analysis *a, const witness *w, const need *wanted)
{
    return value_at_call(a, w, wanted, &wanted->demand->iteration);
}

path_state demand_path(analysis *a, const witness *w, const need *wanted)
{
    const demand *asked = wanted->demand;
    const linear iteration = demand_iteration(a, w, wanted);
    if (is_number(&iteration) && iteration.constant < 0)
        return PATH_CLOSED;
    path_state state = PATH_OPEN;
    for (unsigned i = 0; i < asked->test_count; i++) {
        const linear slack = value_at_call(a, w, wanted, &asked->tests[i]);
        const truth holds = slack_holds(&slack, asked->orders[i]);
        if (holds == TRUTH_FALSE)
            return PATH_CLOSED;
        if (holds == TRUTH_UNKNOWN)
            state = PATH_DOUBTFUL;
    }
    return state;
}

void list_demands(analysis *a, ir_node *call, need_list *list)
{
    const unsigned id = a->host->callee_id(call);
    for (const demand *each = id ? map_get(&a->job->unit->demands, id) : NULL; each;
         each = each->next) {
        if (!a->host->may_warn(call, option_for_access(each->kind)))
            continue;
        need *added = add_need(list, each->kind, call);
        if (!added)
            return;
        added->demand = each;
        added->has_room = each->has_room;
        added->array = each->array;
        added->room.constant = each->array.size;
        added->element_size = each->element_size;
        if (!import_form(call, &each->start, &added->start) ||
            !import_form(call, &each->size, &added->size))
            list->count--;
    }
}

static bool are_parallel(const parameter_form *a, const parameter_form *b)
{
    return memcmp(a->factors, b->factors, sizeof a->factors) == 0;
}

/* Whether the two differ only in how far they reach. */
static bool are_alike(const demand *a, const demand *b)
{
    return are_parallel(&a->start, &b->start) && are_parallel(&a->size, &b->size) &&
           a->has_room == b->has_room && a->array.handle == b->array.handle;
}

static num reach_of(const demand *asked)
{
    return asked->start.constant + asked->size.constant;
}

/* A demand that is passed on keeps its statement and its loop, but cannot keep its tests. */
static bool describe_origin(analysis *a, const need *wanted, const witness *w, demand *made)
{
    linear iteration = form_of_number(0);
    if (wanted->demand) {
        made->statement = wanted->demand->statement;
        made->function = wanted->demand->function;
        made->loop_line = wanted->demand->loop_line;
        iteration = demand_iteration(a, w, wanted);
        if (demand_path(a, w, wanted) != PATH_OPEN)
            return false;
    } else {
        made->statement = wanted->statement->statement;
        if (wanted->kind != NEED_ELEMENT)
            made->function = a->job->reporter->callee_name(wanted->statement);
    }
    for (const choice *each = w->choices; each < w->choices + w->count; each++) {
        if (each->kind != CHOICE_LAST_ITERATION && each->kind != CHOICE_FIRST_ITERATION)
            return false;
        const linear last = value_of_form(a, w, &each->value);
        if (each->kind == CHOICE_LAST_ITERATION && (last.count || !iteration.count)) {
            iteration = last;
            made->loop_line = a->job->reporter->line_of(each->source);
        }
    }
    return export_form(a, &iteration, &made->iteration, made);
}

static bool add_tests(analysis *a, const need *wanted, const witness *w, const measure *found,
                      demand *made)
{
    preconditions left = {0};
    if (path_to(a, w, wanted, found, &left) != PATH_OPEN)
        return false;
    for (made->test_count = 0; made->test_count < left.count; made->test_count++) {
        const comparison_fact *fact = left.facts[made->test_count];
        const linear slack = slack_of(a, w, fact);
        made->orders[made->test_count] = fact->order;
        if (!export_form(a, &slack, &made->tests[made->test_count], made))
            return false;
    }
    return true;
}

void offer_demand(analysis *a, const need *wanted, const witness *w, const measure *found)
{
    const bool is_given = found->base && found->base->kind == IR_PARAMETER;
    const bool is_fixed = found->has_extent && is_number(&found->room.size) &&
                          (found->offset.count || found->size.count);
    if (!is_access(wanted) || found->is_safe || (!is_given && !is_fixed) ||
        !is_made_of_parameters(&found->offset) || !is_made_of_parameters(&found->size))
        return;
    demand made = {
        .kind = wanted->kind, .has_room = !is_given, .element_size = found->element_size};
    linear start = found->offset;
    if (is_given) {
        linear_add_term(&start, found->base, 1);
    } else {
        made.array = found->room.array;
        made.array.size = (int64_t)found->room.size.constant;
    }
    if (!export_form(a, &start, &made.start, &made) ||
        !export_form(a, &found->size, &made.size, &made) || !describe_origin(a, wanted, w, &made))
        return;
    bounds_unit *unit = a->job->unit;
    demand *last = NULL, *alike = map_get(&unit->demands, a->job->own_id);
    unsigned count = 0;
    for (; alike && !are_alike(alike, &made); alike = alike->next, count++)
        last = alike;
    if ((alike ? reach_of(alike) >= reach_of(&made) : count == MAX_DEMANDS) ||
        !add_tests(a, wanted, w, found, &made))
        return;
    if (alike) {
        made.next = alike->next;
        *alike = made;
    } else if (last) {
        last->next = ARENA_COPY(&unit->memory, &made);
    } else {
        map_add(&unit->demands, &unit->memory, a->job->own_id, ARENA_COPY(&unit->memory, &made));
    }
}
