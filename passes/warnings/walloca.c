/* -Walloca, -Walloca-larger-than= and -Wvla-larger-than=. */
#include "passes/warnings/explain.h"
#include "passes/warnings/guesses/evidence.h"

typedef enum {
    SIZE_FINE,
    SIZE_ZERO,
    SIZE_TOO_LARGE,
    SIZE_MAY_BE_TOO_LARGE,
    SIZE_UNBOUNDED
} size_class;

/* A signed size that has only an upper bound is huge too, but leaves out the values in between. */
static bool is_unbounded(warning_run *run, const ir_node *call, range sizes)
{
    num int_max = largest_int(run->function);
    viewpoint at = viewpoint_before(&run->query, call);
    return source_of_bound(at, call->operands[0], UPPER_BOUND) == BOUND_FROM_WIDE_TYPE &&
           irange_meets(sizes, int_max / 2, int_max);
}

static size_class classify(warning_run *run, const ir_node *call, range sizes, num limit)
{
    bool is_chosen = limit != largest_object(run->function);
    if (irange_low(sizes) > limit)
        return SIZE_TOO_LARGE;
    if (!is_chosen)
        return SIZE_FINE;
    if (irange_high(sizes) <= limit)
        return irange_high(sizes) ? SIZE_FINE : SIZE_ZERO;
    bool is_promised = irange_high(sizes) <
                       irange_high(ranger_at(run->engine, call->operands[0], ir_before(call)));
    return !is_promised && is_unbounded(run, call, sizes) ? SIZE_UNBOUNDED : SIZE_MAY_BE_TOO_LARGE;
}

static void report(warning_run *run, const ir_node *call, bool is_array, size_class found,
                   range sizes, num limit)
{
    static const char *const endings[] = {[SIZE_ZERO] = " is zero",
                                          [SIZE_TOO_LARGE] = " is too large",
                                          [SIZE_MAY_BE_TOO_LARGE] = " may be too large",
                                          [SIZE_UNBOUNDED] = ""};
    message text = {0}, note = {0};
    say(&text, found == SIZE_UNBOUNDED ? "unbounded use of " : "argument to ");
    say(&text, is_array ? "variable-length array" : "%<alloca%>");
    say(&text, endings[found]);
    if (!run->reporter->warn(call, is_array ? WARN_VLA_SIZE : WARN_ALLOCA_SIZE, NULL, text.text))
        return;
    note_value(run, call, call->operands[0], "the size in bytes");
    if (found == SIZE_ZERO)
        return;
    say(&note, "limit is ");
    say_bytes(&note, (interval){limit, limit});
    say(&note,
        irange_is_constant(sizes) ? ", but argument is " : ", but argument may be as large as ");
    say_number(&note, irange_high(sizes));
    run->reporter->note(call, note.text);
}

static verdict warn_plainly(warning_run *run, const ir_node *call, warning_option option,
                            const char *text, const char *note)
{
    if (warning_is_confirmed(run) && run->reporter->warn(call, option, NULL, text) && note)
        run->reporter->note(call, note);
    return VERDICT_WARNED;
}

static verdict judge(warning_run *run, ir_node *call)
{
    const warning_settings *settings = run->settings;
    stack_allocation made;
    if (!run->reporter->allocation_of(call, &made))
        return VERDICT_IGNORED;
    if (settings->any_alloca && !made.is_array)
        return warn_plainly(run, call, WARN_ALLOCA, "use of %<alloca%>", NULL);
    num limit = made.is_array ? settings->vla_limit : settings->alloca_limit;
    ir_node *size = call->arity ? call->operands[0] : NULL;
    if (!size || size->op.type->kind == TYPE_FLOAT || limit > largest_object(run->function))
        return VERDICT_IGNORED;

    range sizes = query_at(&run->query, size, ir_before(call));
    if (made.promised_size && ir_is_number(made.promised_size) && !irange_is_constant(sizes))
        sizes = irange_clamp(sizes, 0, irange_low(made.promised_size->known));
    if (range_is_empty(sizes))
        return VERDICT_SAFE;
    size_class found = classify(run, call, sizes, limit);
    if (found == SIZE_FINE && made.is_in_loop && !made.is_array &&
        limit != largest_object(run->function))
        return warn_plainly(run, call, WARN_ALLOCA_SIZE, "use of %<alloca%> within a loop",
                            "each iteration takes more stack, until the function returns");
    if (found == SIZE_FINE)
        return irange_high(sizes) <= limit ? VERDICT_SAFE : VERDICT_OPEN;
    if (warning_is_confirmed(run))
        report(run, call, made.is_array, found, sizes, limit);
    return VERDICT_WARNED;
}

const warning_pass walloca_pass = {0, WARN_ALLOCA_SIZE, judge};
