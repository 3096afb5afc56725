#include "plugin/remedies/remedies.h"

#include "plugin/compat.h"
#include "plugin/remedies/auto-init.h"
#include "plugin/remedies/equal-values.h"
#include "plugin/remedies/fences.h"
#include "plugin/remedies/flags.h"
#include "plugin/remedies/merging.h"
#include "plugin/remedies/overflow.h"
#include "plugin/remedies/shapes.h"
#include "plugin/remedies/vector-loops.h"

namespace
{

struct treatment {
    remedy kind;
    /* A pass, and what to do on either side of each of its instances. */
    const char *pass;
    void (*before)(function *fun);
    void (*after)(function *fun);
};

const treatment treatments[] = {
    {WIDEN_BIT_TEST_RANGES, "reassoc", widen_bit_test_ranges, nullptr},
    {SHIELD_ARMS_WITH_PHIS, "phiopt", shield_arms_with_phis, nullptr},
    {FORGET_REPLACED_PHIS, "phiopt", forget_replaced_phis, nullptr},
    {FORGET_BETWEEN_TESTS, "ifcombine", forget_between_tests, nullptr},
    {KEEP_EXITS_APART, "ifcombine", keep_exits_apart, nullptr},
    {FORGET_BESIDE_DIVISIONS, "widening_mul", forget_beside_divisions, nullptr},
    {HOIST_NARROWED_BASES, "rvrp1", hoist_narrowed_bases, nullptr},
    {HOIST_NARROWED_BASES, "cunrolli", hoist_narrowed_bases, nullptr},
    {FORGET_PEELED_RESTRICT, "dom", forget_peeled_restrict, nullptr},
    {FENCE_OUTER_HEADERS, "dom", fence_outer_headers, unfence_outer_headers},
    {ALIGN_CHOICES, "vect", align_choices, nullptr},
    {TRUNCATE_HOISTED_FLAGS, "lim", note_conditional_flags, truncate_hoisted_flags},
    {FORGET_EQUAL_VALUES, "pre", forget_equal_values, nullptr},
    {FENCE_ENDLESS_CYCLES, "pre", fence_endless_cycles, remove_fences},
    {SPARE_WAITING_LOOPS, "optimized", note_waiting_loops, nullptr},
    {HIDE_AUTOMATIC_VALUES, "ccp", hide_automatic_values, nullptr},
    {HIDE_AUTOMATIC_VALUES, "uninit", reveal_automatic_values, nullptr},
    {HIDE_AUTOMATIC_VALUES, "release_ssa", reveal_for_link, nullptr},
    {SPELL_AUTOMATIC_VALUES, "ccp", spell_automatic_values, nullptr},
    {WRAP_TINY_PRODUCTS, "rvrp1", wrap_tiny_products, nullptr},
    {WRAP_TINY_PRODUCTS, "rvrp2", wrap_tiny_products, nullptr},
    {WRAP_FINAL_VALUES, "sccp", note_old_names, wrap_new_arithmetic},
    {WRAP_INDUCTION_BASES, "ivopts", note_old_names, wrap_new_arithmetic},
    {WRAP_REDUCED_PRODUCTS, "slsr", note_old_names, wrap_new_arithmetic},
    {WRAP_ACCUMULATORS, "tailr", note_old_names, wrap_new_arithmetic},
    {WRAP_ACCUMULATORS, "tailc", note_old_names, wrap_new_arithmetic},
    {WRAP_SPLIT_BOUNDS, "lsplit", note_old_names, wrap_outside_new_loops},
    {WRAP_EPILOGUE_STARTS, "vect", note_old_names, wrap_outside_new_loops},
};

/* The one whose pass is running. */
const treatment *unfinished;
/* For each pass that has run, a bit for each of its treatments. */
hash_map<opt_pass *, unsigned> *chosen;

unsigned treatments_for(opt_pass *pass)
{
    bool is_known;
    unsigned &bits = chosen->get_or_insert(pass, &is_known);
    if (is_known)
        return bits;
    bits = 0;
    for (const treatment &each : treatments)
        if (host_needs(each.kind) && strcmp(pass->name, each.pass) == 0)
            bits |= 1U << (&each - treatments);
    return bits;
}

/* GCC calls this only for a pass that runs, which spares us two passes around each instance. */
void before_pass(void *pass, void *unit)
{
    if (unfinished)
        unfinished->after(cfun);
    unfinished = nullptr;
    unsigned bits = treatments_for(static_cast<opt_pass *>(pass));
    if (!bits || !edits_function(static_cast<compilation *>(unit)))
        return;
    for (; bits; bits &= bits - 1) {
        const treatment &next = treatments[ctz_hwi(bits)];
        next.before(cfun);
        if (next.after)
            unfinished = &next;
    }
}

} // namespace

void register_remedies(const char *plugin_name, compilation *unit)
{
    chosen = new hash_map<opt_pass *, unsigned>;
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, before_pass, unit);
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, close_rtl_pre, nullptr);
    if (host_needs(KEEP_FUNCTIONS_APART))
        register_function_marks(plugin_name, unit);
}
