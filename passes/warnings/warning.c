#include "passes/warnings/judge.h"

#include "gori/cases.h"
#include "gori/chain.h"
#include "ir/order.h"
#include "ir/program.h"
#include "passes/warnings/guesses/install.h"

/* Incoming edges of a join that are judged separately, and definitions followed from an argument to
   its PHI. */
enum { MAX_CASES = 8, CASE_DEPTH = 3 };

typedef struct site_record {
    /* Each has a bit for each pass. */
    unsigned open, warned;
    output_limits *limits;
} site_record;

static range ask_directly(const warning_run *run, ir_node *value, ir_point point)
{
    return (run->is_thorough ? ranger_tightest : ranger_at)(run->engine, value, point);
}

/* VALUE's range at POINT, supposing that the dominating join was entered by the edge TAKEN. */
static range ask_in_case(const warning_run *run, ir_node *value, ir_point point, unsigned depth)
{
    const ir_edge *edge = run->query.taken;
    range values = ask_directly(run, value, point);
    if (!ir_is_stable_name(value))
        return values;
    if (value->block != edge->to && ir_dominates(value->block, edge->to))
        return range_intersect(values, ask_directly(run, value, ir_along(edge)));
    if (value->block == edge->to && value->kind == IR_PHI)
        return range_intersect(
            values, ask_directly(run, value->operands[ir_pred_index(edge)], ir_along(edge)));
    if (!depth || !chain_continues(value))
        return values;
    range operands[MAX_ARITY];
    for (unsigned i = 0; i < value->arity; i++)
        operands[i] = ask_in_case(run, value->operands[i], point, depth - 1);
    return range_intersect(values, op_fold(&value->op, operands));
}

static range ask_engine(range_query *query, ir_node *value, ir_point point)
{
    const warning_run *run = (const warning_run *)query;
    return query->taken && ir_dominates(query->taken->to, ir_point_source(point))
               ? ask_in_case(run, value, point, CASE_DEPTH)
               : ask_directly(run, value, point);
}

static void look_into(range_query *query, ir_node *call)
{
    ranger_look_into(((const warning_run *)query)->engine, call);
}

bool warning_shows(warning_run *run, const ir_node *call, const linear *form)
{
    return !form->invalid &&
           (form->count ? ranger_shows(run->engine, form, ir_before(call)) : form->constant >= 0);
}

bool warning_is_wanted(const warning_pass *pass, const warning_settings *settings)
{
    if (pass->option == WARN_FORMAT_OVERFLOW)
        return settings->overflow_level > 0 || settings->truncation_level > 0;
    /* A stack allocation always has a limit. */
    return pass->option != WARN_RESTRICT || settings->overlaps;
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
    if (job->run->new_limits->piece_count && !record->limits)
        record->limits = ARENA_COPY(&unit->memory, job->run->new_limits);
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

bool warning_reaches(ranger *engine, const ir_node *call)
{
    enum { BLOCKS_WALKED = 400 };
    ir_function *function = call->block->function;
    if (function->block_limit <= BLOCKS_WALKED) {
        ranger_prepare(engine);
        ranger_walk(engine, call->block->order + 1);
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
    /* Inlining a wrapper loses the warning suppression on its call. */
    if (is_ours && site.own != site.written)
        job->reporter->silence(call, job->pass->option);
    /* GCC gives its format warnings whatever else has been said of the call. */
    if (job->pass->option == WARN_FORMAT_OVERFLOW && !job->has_no_history)
        return is_ours;
    /* GCC has one suppression bit for several options, so another pass's warning may have set
       it. */
    return job->reporter->is_silenced(call, job->pass->option) && (is_ours || !warned);
}

static warning_run *new_run(const warning_job *job, ranger *engine)
{
    warning_run *run = arena_alloc(ir_arena(job->function), sizeof *run);
    *run = (warning_run){
        .query = {.at = ask_engine, .is_settled = query_is_always_settled, .look_into = look_into},
        .engine = engine,
        .settings = &job->unit->settings,
        .function = job->function,
        .reporter = job->reporter,
    };
    return run;
}

warning_run *warning_begin(warning_job *job)
{
    if (!job->run)
        job->run = new_run(job, guesses_new_ranger(job->function));
    warning_run *run = job->run;
    run->wanted_callers = CALLERS_NONE;
    run->visits_left = USUAL_VISITS;
    ranger_forgive_waste(run->engine);
    guesses_look_around(run->engine, job->is_after_inlining ? 0 : USUAL_DEPTH, &run->visits_left);
    run->is_thorough = false;
    run->is_after_inlining = job->is_after_inlining;
    return run;
}

/* The last join before CALL at which one of its pointer arguments is a PHI, or null. */
static ir_block *join_that_chooses(const ir_node *call)
{
    ir_block *last = NULL;
    for (unsigned i = 0; i < call->arity; i++) {
        ir_node *value = call->operands[i];
        for (unsigned depth = 0; value && depth < CASE_DEPTH && chain_continues(value); depth++)
            value = value->operands[0];
        if (value && value->op.type->kind == TYPE_POINTER && ir_is_stable_name(value) &&
            ir_definition(value)->kind == IR_PHI && value->arity <= MAX_CASES &&
            !ir_heads_loop(value->block) && (!last || ir_dominates(last, value->block)))
            last = value->block;
    }
    return last;
}

/* A string or a format that a condition has chosen occurs with only some values of the other
   arguments.  Returns an edge into JOIN after which CALL is at fault, or null. */
static const ir_edge *faulty_case(const warning_job *job, ir_node *call, ir_block *join)
{
    warning_run *run = job->run;
    for (ir_edge *edge = join->preds; edge < join->preds + join->pred_count; edge++) {
        if (!cases_allow_edge(&run->query, edge, ir_before(call)))
            continue;
        run->query.taken = edge;
        verdict found = job->pass->judge(run, call);
        run->query.taken = NULL;
        if (found == VERDICT_WARNED)
            return edge;
    }
    return NULL;
}

static verdict judge_twice(warning_job *job, ir_node *call)
{
    warning_run *run = job->run;
    verdict found = job->pass->judge(run, call);
    if (found != VERDICT_WARNED && found != VERDICT_BY_CASES)
        return found;
    ir_block *join = join_that_chooses(call);
    const ir_edge *way = join ? faulty_case(job, call, join) : NULL;
    if (!way && (join || found == VERDICT_BY_CASES))
        return VERDICT_OPEN;
    if (!warning_reaches(run->engine, call))
        return VERDICT_SAFE;
    run->is_thorough = true;
    run->query.taken = found == VERDICT_BY_CASES ? way : NULL;
    found = job->pass->judge(run, call);
    run->query.taken = NULL;
    return found == VERDICT_BY_CASES ? VERDICT_OPEN : found;
}

typedef struct helper_call {
    const warning_job *job;
    const ir_node *call;
} helper_call;

static bool is_faulty_for(ranger *engine, ir_function *function, const ir_node *caller, void *data)
{
    const helper_call *helper = data;
    warning_job job = *helper->job;
    job.function = function;
    job.run = new_run(&job, engine);
    warning_begin(&job)->caller = caller;
    ir_node *call = function->calls->node_of(function, helper->call->statement);
    return call && judge_twice(&job, call) == VERDICT_WARNED;
}

void warning_judge(warning_job *job, ir_node *call)
{
    static const char *const words[] = {
        [VERDICT_SAFE] = "safe", [VERDICT_OPEN] = "undecided", [VERDICT_WARNED] = "faulty"};
    call_site site = job->reporter->site_of(call);
    if (has_had_its_warning(job, call, site))
        return;
    const site_record *record = record_at(job->unit, site);
    if (job->is_after_inlining &&
        (job->has_no_history ? site.is_in_system_header : !(record->open >> job->pass->number & 1)))
        return;
    warning_begin(job);
    output_limits first_limits = {0}, *limits = record ? record->limits : NULL;
    job->run->old_limits = job->is_after_inlining ? limits : NULL;
    job->run->new_limits = job->is_after_inlining ? NULL : limits ? limits : &first_limits;
    verdict found = judge_twice(job, call);
    if (found == VERDICT_IGNORED)
        return;
    if (found != VERDICT_WARNED && !site.is_in_system_header &&
        callers_visit(job->function, job->run->wanted_callers, is_faulty_for,
                      &(helper_call){job, call}))
        found = VERDICT_WARNED;
    if (found == VERDICT_WARNED)
        job->reporter->silence(call, job->pass->option);
    if (!job->is_after_inlining)
        record_verdict(job, site, found);
    job->run->new_limits = NULL;
    if (job->dump) {
        fprintf(job->dump, "Line %u is %s: ", job->reporter->line_of(call), words[found]);
        job->function->reader->print_statement(job->dump, call);
        fputc('\n', job->dump);
    }
}
