#include "plugin/values/host.h"

#include "plugin/read/failures.h"
#include "plugin/read/loops.h"
#include "plugin/read/survey.h"
#include "plugin/values/arrays.h"

namespace
{

bool is_in_fallback(const ir_block *block)
{
    for (const class loop *home = gcc_block(block)->loop_father; home; home = loop_outer(home))
        if (home->dont_vectorize)
            return true;
    return false;
}

bool fails_claim(const ir_edge *viewed)
{
    edge way = gcc_edge(viewed);
    const gimple *test = gsi_stmt(gsi_last_bb(way->src));
    const gcall *failure =
        test && view_of(viewed->from).is_claim_code(test) ? failure_along(way).call : nullptr;
    return failure && gimple_call_noreturn_p(failure);
}

} // namespace

bool prepare_values(function *fun)
{
    const unsigned sanitizers =
        SANITIZE_SI_OVERFLOW | SANITIZE_SHIFT | SANITIZE_BOUNDS | SANITIZE_DIVIDE;
    /* A copy of code that setjmp returns to twice would not get the second return. */
    if ((!(active_sanitizers() & sanitizers) && !flag_trapv) || fun->calls_setjmp)
        return false;
    open_loops();
    return true;
}

void run_values(const pass_context *pass)
{
    const ir_loop_host loops = loop_host();
    const ir_value_host host = {
        .loops = &loops,
        .scan_bytes = scan_bytes(),
        .vectorizes_freely = vectorizes_any_trip_count(),
        .versions_for_aliases = flag_vect_cost_model != VECT_COST_MODEL_VERY_CHEAP,
        .vectorizes_early_exits = vectorizes_early_exits,
        .is_in_fallback = is_in_fallback,
        .fails_claim = fails_claim,
        .local_array = local_array,
        .array_stores = array_stores,
        .stream_writers = stream_writers,
        .guard_region = guard_region,
        .add_lane = add_lane,
    };
    values_run(pass, &host);
    loop_optimizer_finalize();
}
