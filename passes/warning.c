#include "passes/judge.h"

#include "ir/order.h"

/* How far a question may lead into other functions, and into how many for one call. */
enum { FUNCTION_DEPTH = 3, FUNCTION_VISITS = 32 };

/* Each has a bit for each pass. */
typedef struct site_record {
    unsigned open, warned;
} site_record;

static range ask_engine(range_query *query, ir_node *value, ir_point point)
{
    const warning_run *run = (const warning_run *)query;
    return (run->is_thorough ? ranger_tightest : ranger_at)(run->engine, value, point);
}

bool warning_shows(warning_run *run, const ir_node *call, const linear *form)
{
    return !form->invalid &&
           (form->count ? ranger_shows(run->engine, form, ir_before(call)) : form->constant >= 0);
}

static const site_record *record_at(const warning_state *unit, call_site site)
{
    const site_record *written = map_get(&unit->sites, site.written);
    return written ? written : map_get(&unit->sites, site.own);
}

bool warning_revisits(const warning_state *unit, const warning_pass *pass, call_site site)
{
    const site_record *record = record_at(unit, site);
    return record && ((record->open | record->warned) >> pass->number & 1);
}

static void record_verdict(const warning_job *job, call_site site, verdict found)
{
    warning_state *unit = job->unit;
    site_record *record = map_get(&unit->sites, site.own);
    if (!record) {
        record = ARENA_NEW(&unit->memory, site_record, 1);
        map_add(&unit->sites, &unit->memory, site.own, record);
    }
    bool is_open = found == VERDICT_OPEN && !site.is_in_system_header;
    record->open |= (unsigned)is_open << job->pass->number;
    record->warned |= (unsigned)(found == VERDICT_WARNED) << job->pass->number;
    unit->has_unfinished_sites |= record->open || record->warned;
}

static bool can_be_taken(ranger *engine, ir_edge *edge)
{
    ir_node *branch = ir_read(edge->from)->branch;
    if (edge->kind == EDGE_IF_CASE)
        return irange_overlaps(ranger_at(engine, branch->operands[0], ir_before(branch)),
                               ir_case_values(edge));
    return (edge->kind != EDGE_IF_TRUE && edge->kind != EDGE_IF_FALSE) ||
           irange_contains(ranger_of(engine, branch), edge->kind == EDGE_IF_TRUE);
}

/* Marks the dead edges too, which spares later answers what comes along them. */
static bool is_reachable(ranger *engine, const ir_node *call)
{
    enum { BLOCKS_WALKED = 400 };
    ir_function *function = call->block->function;
    if (function->block_limit <= BLOCKS_WALKED) {
        ranger_prepare(engine);
        for (unsigned i = 0; i <= call->block->order; i++) {
            ranger_enter(engine, function->ordered[i]);
            ranger_leave(engine, function->ordered[i]);
        }
        return !call->block->dead;
    }
    ir_block *block = call->block;
    for (unsigned i = 0; block && i < BLOCKS_WALKED; i++, block = block->dominator)
        if (ir_read(block)->pred_count == 1 && !can_be_taken(engine, block->preds))
            return false;
    return true;
}

static bool has_had_its_warning(const warning_job *job, const ir_node *call, call_site site)
{
    const site_record *record = record_at(job->unit, site);
    unsigned warned = record ? record->warned : 0;
    bool is_ours = warned >> job->pass->number & 1;
    /* Inlining a wrapper loses the mark on its call. */
    if (is_ours && site.own != site.written)
        job->reporter->silence(call, job->pass->option);
    /* The host keeps one mark for several options, and another pass's warning is no repeat. */
    return job->reporter->is_silenced(call, job->pass->option) && (is_ours || !warned);
}

static warning_run *begin_run(const warning_job *job)
{
    warning_run *run = arena_alloc(ir_arena(job->function), sizeof *run);
    *run = (warning_run){
        .query = {.at = ask_engine, .is_settled = query_is_always_settled},
        .engine = ranger_new(job->function, EFFORT_FULL),
        .settings = &job->unit->settings,
        .function = job->function,
        .reporter = job->reporter,
    };
    return run;
}

static verdict judge_twice(warning_job *job, ir_node *call)
{
    warning_run *run = job->run ? job->run : (job->run = begin_run(job));
    run->visits_left = FUNCTION_VISITS;
    ranger_look_around(run->engine, job->is_after_inlining ? 0 : FUNCTION_DEPTH, &run->visits_left);
    run->is_thorough = false;
    verdict found = job->pass->judge(run, call);
    if (found != VERDICT_WARNED)
        return found;
    if (!is_reachable(run->engine, call))
        return VERDICT_SAFE;
    run->is_thorough = true;
    return job->pass->judge(run, call);
}

void warning_judge(warning_job *job, ir_node *call)
{
    static const char *const words[] = {
        [VERDICT_SAFE] = "safe", [VERDICT_OPEN] = "undecided", [VERDICT_WARNED] = "faulty"};
    call_site site = job->reporter->site_of(call);
    if (has_had_its_warning(job, call, site))
        return;
    if (job->is_after_inlining) {
        const site_record *record = record_at(job->unit, site);
        if (job->has_no_history ? site.is_in_system_header
                                : !(record->open >> job->pass->number & 1))
            return;
    }
    verdict found = judge_twice(job, call);
    if (found == VERDICT_IGNORED)
        return;
    if (found == VERDICT_WARNED)
        job->reporter->silence(call, job->pass->option);
    if (!job->is_after_inlining)
        record_verdict(job, site, found);
    if (job->dump) {
        fprintf(job->dump, "Line %u is %s: ", job->reporter->line_of(call), words[found]);
        job->function->reader->print_statement(job->dump, call);
        fputc('\n', job->dump);
    }
}
