#include "passes/report/survey.h"

#include "passes/report/failing.h"
#include "passes/report/finding.h"

#include <math.h>

/* Added to the key of a check, this is a key in report::findings if several checks have that one,
   as the subscripts of one expression may in a template. */
enum { SHARED_KEY = 2 };

static uint64_t key_of(const ir_node *statement, bool is_failure)
{
    source_chain chain = statement->block->function->source->chain_of(statement);
    return chain.items[0].place.line || (is_failure && chain.count > 1)
               ? chain_key(&chain, chain.count) + is_failure
               : 0;
}

/* If GCC has folded or narrowed a shift or a division, only its trap still stands at the operator.
 */
static bool is_told_by_trap(const check_scan *scan, const ir_check *check, const ir_node *trap)
{
    if (check->kind != CHECK_ASSERTION || check->failing->to->pred_count != 1)
        return false;
    subject described;
    subject_init(&described, scan->engine, &scan->report->files, check,
                 trap->block->function->source->chain_of(trap));
    return described.kind != CHECK_ASSERTION;
}

/* CHECK may be a failure call.  Null if that reports no check. */
static const finding *diagnose(const check_scan *scan, const ir_check *check, bool is_call)
{
    bool fails = failing_is_certain(scan, check);
    if (is_call && !fails)
        return NULL;
    ir_function *function = check->node->block->function;
    const struct ir_source_reader *host = function->source;
    ir_node *call = check->form == FORM_BRANCH ? host->failure_of(check) : NULL;
    /* The branch is some other test that leads to the failure, and says nothing of the check. */
    bool has_lost_guard = call && failing_has_lost_guard(scan, call);
    const ir_check bare = {check->kind, FORM_UNKNOWN, .node = call};
    bool is_placed_at_call = call && (has_lost_guard || !key_of(check->node, false) ||
                                      is_told_by_trap(scan, check, call));
    source_chain chain = host->chain_of(is_placed_at_call ? call : check->node);
    if (users_frame(&chain)->is_library)
        host->add_callers(function, &chain);
    subject described;
    subject_init(&described, scan->engine, &scan->report->files, has_lost_guard ? &bare : check,
                 chain);
    finding *found = finding_new(&scan->report->function_memory, &described, fails);
    /* The values were plainer to see before GCC folded the check. */
    const finding *earlier = fails && (!described.open.count || check->form == FORM_ARITHMETIC)
                                 ? failing_as_first_seen(scan, check)
                                 : NULL;
    if (earlier)
        found->reason = earlier->reason;
    return found;
}

static void remember(report *self, uint64_t key, const finding *found)
{
    if (key && found)
        map_add_once(&self->findings, &self->function_memory, key, (void *)found);
}

void survey_diagnose(const pass_context *pass)
{
    check_scan scan;
    if (!failing_scan(pass, &scan))
        return;
    for (const ir_check *check = scan.checks.items; check < scan.checks.items + scan.checks.count;
         check++) {
        uint64_t key = key_of(check->node, false);
        const finding *twin = map_get(&scan.report->findings, key);
        remember(scan.report, key + SHARED_KEY, twin);
        if (check->node->block->dead || twin)
            continue;
        const finding *found = diagnose(&scan, check, false);
        remember(scan.report, key, found);
        if (check->form == FORM_BRANCH)
            remember(scan.report, key_of(pass->function->source->failure_of(check), true), found);
    }
    for (const ir_check *call = scan.failures.items;
         call < scan.failures.items + scan.failures.count; call++) {
        bool always_runs = map_get(&scan.always_run, call->node->block->id);
        const finding *found = always_runs || !map_get(&scan.led_to, map_address(call->node))
                                   ? diagnose(&scan, call, true)
                                   : NULL;
        remember(scan.report, key_of(call->node, true), found);
        if (always_runs && !pass->tally->certain_failure)
            pass->tally->certain_failure = found;
    }
}

static const finding *finding_for_check(const check_scan *scan, const ir_check *check)
{
    const map *findings = &scan->report->findings;
    const finding *found = map_get(findings, key_of(check->node, false));
    /* GCC has rebuilt the branch.  A failure that several share has the place of only one. */
    if (!found && check->form == FORM_BRANCH && check->failing->to->pred_count == 1)
        found = map_get(findings,
                        key_of(check->node->block->function->source->failure_of(check), true));
    bool is_other_form = found && check->form != FORM_BRANCH && found->kind != check->kind;
    if (!found || is_other_form || (!found->fails && failing_is_certain(scan, check)))
        return diagnose(scan, check, false);
    return found;
}

static const finding *finding_for_call(const check_scan *scan, const ir_check *call)
{
    const finding *found = map_get(&scan->report->findings, key_of(call->node, true));
    return found && found->fails ? found : diagnose(scan, call, true);
}

/* Whether a check is in a slow copy.  One that has the key of a guarded check may instead be a
   peeled iteration, or another check with that key; then only its frequency can tell. */
static bool is_guarded(const report *self, const ir_check *check, double frequency)
{
    enum { RARER = 4 };
    uint64_t key = key_of(check->node, false);
    const double *before = map_get(&self->guarded, key);
    return before && (RARER * frequency <= *before ||
                      (check->is_in_loop && !map_get(&self->findings, key + SHARED_KEY)));
}

void report_guarded(function_tally *tally, const ir_check *check)
{
    const ir_block *block = check->node->block;
    uint64_t key = key_of(check->node, false);
    double frequency = block->function->source->frequency(block);
    arena *memory = &tally->report->function_memory;
    if (key)
        map_add_once(&tally->report->guarded, memory, key, ARENA_COPY(memory, &frequency));
}

static void add_left(function_tally *tally, const ir_check *check, const finding *found)
{
    const ir_block *block = check->node->block;
    const struct ir_source_reader *host = block->function->source;
    check_left left = {found,
                       tally->left.count,
                       host->site_of(check->node),
                       .frequency = host->frequency(block),
                       .count = host->count(block),
                       .is_in_loop = check->is_in_loop};
    if (check->form == FORM_BRANCH)
        left.failure_site = host->site_of(host->failure_of(check));
    left.is_guarded = is_guarded(tally->report, check, left.frequency);
    VECTOR_PUSH(&tally->report->function_memory, tally->left, left);
}

/* A sanitizer's check counts once, however many branches it takes.  A library's own use of an
   overflow built-in is not the user's hardening. */
static bool is_reported(const ir_check *check)
{
    const struct ir_source_reader *host = check->node->block->function->source;
    if (check->form == FORM_BRANCH)
        return check->kind == CHECK_ASSERTION || !host->continues_check(check->node);
    return check->kind != CHECK_OVERFLOW_BUILTIN ||
           !host->chain_of(check->node).items[0].is_library;
}

static bool is_in_recursive_copy(const ir_node *statement)
{
    source_chain chain = statement->block->function->source->chain_of(statement);
    for (unsigned i = 0; i + 1 < chain.count; i++)
        if (chain.items[i].function.id == chain.items[chain.count - 1].function.id)
            return true;
    return false;
}

/* When GCC inlines a function into itself, the outermost body keeps the counts of all the calls,
   and the copies get theirs on top. */
static void correct_for_recursion(function_tally *tally, const check_scan *scan)
{
    double outermost = 0, all = 0;
    for (unsigned i = 0; i < scan->checks.count; i++) {
        const ir_node *node = scan->checks.items[i].node;
        double count = (double)node->block->function->source->count(node->block);
        if (count > 0) {
            all += count;
            outermost += is_in_recursive_copy(node) ? 0 : count;
        }
    }
    for (unsigned i = 0; outermost > 0 && outermost < all && i < tally->left.count; i++) {
        int64_t *count = &tally->left.items[i].count;
        if (*count > 0)
            *count = llround((double)*count * outermost / all);
    }
}

void survey_list(const pass_context *pass)
{
    function_tally *tally = pass->tally;
    check_scan scan;
    if (!failing_scan(pass, &scan))
        return;
    for (const ir_check *check = scan.checks.items; check < scan.checks.items + scan.checks.count;
         check++)
        if (is_reported(check))
            add_left(tally, check, finding_for_check(&scan, check));
    for (const ir_check *call = scan.failures.items;
         call < scan.failures.items + scan.failures.count; call++) {
        const finding *found =
            map_get(&scan.led_to, map_address(call->node)) ? NULL : finding_for_call(&scan, call);
        /* GCC merges the functions that do nothing but fail, which loses all places but one. */
        if (found && tally->certain_failure && map_get(&scan.always_run, call->node->block->id))
            found = tally->certain_failure;
        if (found)
            add_left(tally, call, found);
    }
    bool has_failure = false;
    for (unsigned i = 0; i < tally->left.count; i++)
        has_failure = has_failure || tally->left.items[i].finding->fails;
    /* Its trap has been merged with that of another check. */
    if (tally->certain_failure && !has_failure && scan.failures.count)
        add_left(tally, &scan.failures.items[0], tally->certain_failure);
    correct_for_recursion(tally, &scan);
}
