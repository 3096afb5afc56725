#include "passes/report/failing.h"

#include "ir/order.h"
#include "passes/report/finding.h"
#include "passes/report/overrun.h"
#include "range-ops/interval.h"

/* The verdict on a check whose branch may have been threaded. */
static const finding may_pass;

static source_chain chain_of(const ir_node *statement)
{
    return statement->block->function->source->chain_of(statement);
}

static const ir_node *failure_of(const ir_check *check)
{
    return check->form == FORM_BRANCH ? check->node->block->function->source->failure_of(check)
                                      : check->node;
}

/* A verdict holds for all copies that later inlining makes. */
static const finding *verdict_on(const report *findings, const ir_node *statement)
{
    source_chain chain = chain_of(statement);
    const finding *verdict = NULL;
    for (unsigned depth = 1; depth <= chain.count && !verdict; depth++)
        verdict = map_get(&findings->verdicts, chain_key(&chain, depth));
    return verdict;
}

static void judge(report *findings, const ir_node *statement, const finding *verdict)
{
    source_chain chain = chain_of(statement);
    if ((chain.items[0].place.line || chain.count > 1) && !verdict_on(findings, statement))
        map_add(&findings->verdicts, &findings->memory, chain_key(&chain, chain.count),
                (void *)verdict);
}

/* Partial inlining replaces a failure by a call without a place, which is known by its function. */
static uint64_t key_of_function(const source_chain *call)
{
    return ~(uint64_t)call->items[0].function.id;
}

static const source_place *written_guard(const report *findings, const ir_node *call)
{
    source_chain chain = chain_of(call);
    source_place place = chain.items[0].place;
    return map_get(&findings->guards, place.line ? place.handle : key_of_function(&chain));
}

/* A sanitizer's check is one branch.  An assertion may be several, on one line. */
static bool is_own_guard(const report *findings, const ir_check *check)
{
    const source_place *written = written_guard(findings, failure_of(check));
    source_place place = chain_of(check->node).items[0].place;
    if (!written || check->kind != CHECK_ASSERTION)
        return written && written->handle == place.handle;
    return written->line == place.line && strcmp(written->file, place.file) == 0;
}

/* If CHECK is as it was written, notes where its branch is.  Nothing says that a branch on another
   line than its failure is the whole of the user's condition. */
static void note_guard(const check_scan *scan, const ir_check *check)
{
    report *findings = scan->report;
    source_chain branch = chain_of(check->node), call = chain_of(failure_of(check));
    const source_frame *own = &branch.items[0];
    source_place failure = call.items[0].place;
    bool is_whole = check->kind != CHECK_ASSERTION
                        ? own->place.handle == failure.handle
                        : own->is_library || own->place.line == failure.line;
    if (branch.count > 1 || call.count > 1 || !own->place.line || !failure.line || !is_whole)
        return;
    void *guard = ARENA_COPY(&findings->memory, &own->place);
    map_add_once(&findings->guards, &findings->memory, failure.handle, guard);
    if (scan->failures.count == 1)
        map_add_once(&findings->guards, &findings->memory, key_of_function(&call), guard);
}

bool failing_has_lost_guard(const check_scan *scan, const ir_node *call)
{
    return written_guard(scan->report, call) && !map_get(&scan->guarded, map_address(call));
}

static void add_once(map *set, arena *memory, uint64_t key)
{
    map_add_once(set, memory, key, set);
}

ir_block *failing_next_block(const check_scan *scan, ir_block *block)
{
    ir_block *next = NULL;
    unsigned ways = 0;
    for (unsigned i = 0; i < ir_read(block)->succ_count; i++) {
        const ir_edge *edge = ir_succ(block, i);
        if (edge->kind != EDGE_IRREGULAR && !map_get(&scan->failing_edges, map_address(edge))) {
            next = edge->to;
            ways++;
        }
    }
    return ways == 1 ? next : NULL;
}

static void find_always_run(check_scan *scan, ir_function *function)
{
    for (ir_block *block = function->entry; block && !map_get(&scan->always_run, block->id);
         block = failing_next_block(scan, block))
        add_once(&scan->always_run, ir_arena(function), block->id);
}

static void find_guarded(check_scan *scan, arena *memory)
{
    for (const ir_check *check = scan->checks.items;
         check < scan->checks.items + scan->checks.count; check++) {
        if (check->form != FORM_BRANCH)
            continue;
        add_once(&scan->failing_edges, memory, map_address(check->failing));
        add_once(&scan->led_to, memory, map_address(failure_of(check)));
        if (is_own_guard(scan->report, check))
            add_once(&scan->guarded, memory, map_address(failure_of(check)));
    }
}

/* To the host, any part of a function that never returns is a failure, such as a `throw`.  So is
   the trap, without a place, that GCC puts after a dereference of null. */
static bool is_other_ending(const report *findings, const ir_node *call)
{
    unsigned function = call->block->function->source->split_from(call);
    return function ? map_get(&findings->faultless, function) != NULL
                    : !chain_of(call).items[0].place.line;
}

static void drop_other_endings(const report *findings, ir_check_list *list)
{
    unsigned count = 0;
    for (const ir_check *check = list->items; check < list->items + list->count; check++)
        if (check->kind != CHECK_ASSERTION || !is_other_ending(findings, failure_of(check)))
            list->items[count++] = *check;
    list->count = count;
}

static bool list_all(const pass_context *pass, check_scan *scan)
{
    ir_function *function = pass->function;
    *scan = (check_scan){.report = pass->tally->report};
    function->checks->list(function, &scan->checks);
    function->source->list_failures(function, &scan->failures);
    drop_other_endings(scan->report, &scan->checks);
    drop_other_endings(scan->report, &scan->failures);
    for (unsigned i = 0; pass->stage == STAGE_EARLY && i < scan->checks.count; i++)
        if (scan->checks.items[i].form == FORM_BRANCH)
            note_guard(scan, &scan->checks.items[i]);
    find_guarded(scan, ir_arena(function));
    return scan->checks.count || scan->failures.count;
}

bool failing_scan(const pass_context *pass, check_scan *scan)
{
    ir_function *function = pass->function;
    if (!list_all(pass, scan))
        return false;
    scan->engine = ranger_new(function, EFFORT_FULL);
    ranger_use_unit(scan->engine, &pass->unit->facts);
    ranger_prepare(scan->engine);
    ranger_walk(scan->engine, function->block_count);
    find_always_run(scan, function);
    return true;
}

static bool cannot_hold(ranger *engine, const requirement *wanted, ir_point point)
{
    const ir_node *test = wanted->test;
    if (wanted->kind == REQUIRE_NONNEGATIVE) {
        linear opposite;
        linear_set(&opposite, -1);
        linear_add(&opposite, &wanted->form, -1);
        return !opposite.invalid && ranger_shows(engine, &opposite, point);
    }
    if (wanted->kind != REQUIRE_PRODUCT_FITS)
        return false;
    interval factors[2];
    for (unsigned i = 0; i < 2; i++)
        factors[i] = irange_hull_or_type(ranger_at(engine, test->operands[i], point));
    interval product = interval_product(ir_arena(test->block->function), &factors[0], &factors[1]);
    return num_lt(wanted->type->max, product.low) || num_lt(product.high, wanted->type->min);
}

static bool are_on_one_line(const ir_node *a, const ir_node *b)
{
    source_chain first = chain_of(a), second = chain_of(b);
    bool are_alike =
        first.count == second.count && first.items[0].place.line == second.items[0].place.line;
    for (unsigned i = 1; are_alike && i < first.count; i++)
        are_alike = first.items[i].place.handle == second.items[i].place.handle;
    return are_alike;
}

/* Whether an earlier part of the condition, such as `a` in `assert(a || b)`, may let it pass. */
static bool has_other_way_out(const ir_check *check)
{
    enum { MAX_PARTS = 8 };
    ir_block *block = ir_read(check->node->block)->dominator;
    for (unsigned i = 0; i < MAX_PARTS && block; i++, block = block->dominator)
        if (ir_read(block)->branch && block->succ_count == 2 && !ir_succ(block, 0)->dead &&
            !ir_succ(block, 1)->dead && are_on_one_line(block->branch, check->node))
            return true;
    return false;
}

/* An overflow built-in only gives a flag. */
static bool cannot_pass(ranger *engine, const ir_check *check)
{
    ir_block *block = check->node->block;
    if (block->dead || check->kind == CHECK_OVERFLOW_BUILTIN)
        return false;
    if (check->form == FORM_BRANCH)
        return !check->failing->dead && ir_other_edge(check->failing)->dead &&
               (check->kind != CHECK_ASSERTION || !has_other_way_out(check));
    requirement_list all;
    if (!requirements_of(check, &all) || check->kind == CHECK_POINTER_OVERFLOW)
        return false;
    ir_point point = ir_before(check->node);
    /* Both can be shown in code that is never reached. */
    for (unsigned i = 0; i < all.count; i++)
        if (cannot_hold(engine, &all.items[i], point) &&
            !requirement_holds(engine, &all.items[i], point))
            return true;
    return false;
}

/* Whether CALL is a sanitizer's, and runs in every call of the function.  The source has to say
   what a trap checks if the front end has folded its operation. */
static bool is_folded_check(const check_scan *scan, const ir_check *call)
{
    if (!map_get(&scan->always_run, call->node->block->id))
        return false;
    subject described;
    subject_init(&described, scan->engine, &scan->report->files, call, chain_of(call->node));
    return described.kind != CHECK_ASSERTION;
}

static void condemn(const pass_context *pass, const check_scan *scan, const ir_check *check)
{
    subject described;
    subject_init(&described, scan->engine, &scan->report->files, check,
                 chain_of(failure_of(check)));
    const finding *verdict = finding_new(&scan->report->memory, &described, true);
    judge(scan->report, failure_of(check), verdict);
    if (pass->stage == STAGE_EARLY && !pass->tally->certain_failure &&
        map_get(&scan->always_run, check->node->block->id))
        pass->tally->certain_failure = verdict;
}

void failing_watch(const pass_context *pass)
{
    check_scan scan;
    if (!failing_scan(pass, &scan))
        return;
    for (const ir_check *check = scan.checks.items; check < scan.checks.items + scan.checks.count;
         check++)
        if (cannot_pass(scan.engine, check) &&
            (check->form != FORM_BRANCH || is_own_guard(scan.report, check)))
            condemn(pass, &scan, check);
    for (const ir_check *call = scan.failures.items;
         call < scan.failures.items + scan.failures.count; call++)
        if (!call->node->block->dead &&
            (failing_has_lost_guard(&scan, call->node) || is_folded_check(&scan, call)))
            condemn(pass, &scan, call);
}

void failing_excuse(const pass_context *pass)
{
    check_scan scan;
    list_all(pass, &scan);
    if (!scan.failures.count)
        add_once(&scan.report->faultless, &scan.report->memory, pass->tally->id);
    for (const ir_check *call = scan.failures.items;
         call < scan.failures.items + scan.failures.count; call++)
        if (failing_has_lost_guard(&scan, call->node))
            judge(scan.report, call->node, &may_pass);
}

const finding *failing_as_first_seen(const check_scan *scan, const ir_check *check)
{
    const finding *verdict = verdict_on(scan->report, failure_of(check));
    return verdict && verdict->fails ? verdict : NULL;
}

bool failing_is_certain(const check_scan *scan, const ir_check *check)
{
    const ir_node *failure = failure_of(check);
    bool is_call =
        check >= scan->failures.items && check < scan->failures.items + scan->failures.count;
    bool always_runs = map_get(&scan->always_run, check->node->block->id);
    if (is_call ? is_folded_check(scan, check) : always_runs && cannot_pass(scan->engine, check))
        return true;
    if (!is_call && overrun_is_certain(scan, check))
        return true;
    bool has_lost_guard = (is_call || check->form == FORM_BRANCH) && !failure->block->dead &&
                          failing_has_lost_guard(scan, failure);
    return (has_lost_guard || cannot_pass(scan->engine, check)) &&
           ((is_call && always_runs) || failing_as_first_seen(scan, check));
}
