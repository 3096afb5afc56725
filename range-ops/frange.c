/* Floating ranges as sets: making, combining, comparing and printing them. */
#include "range-ops/frange.h"

#include "range-ops/float-set.h"

#include <stdlib.h>

static range store(const range_type *type, float_set s)
{
    bool has_numbers = set_has_numbers(s);
    if (!has_numbers && !s.nan)
        return type->empty;
    if (s.low == -INFINITY && s.high == INFINITY && s.nan)
        return type->varying;
    struct range_record *r = arena_alloc(type_arena(type), sizeof *r);
    *r = (struct range_record){
        .type = type, .count = has_numbers, .maybe_nan = s.nan, .real = {s.low, s.high}};
    return r;
}

static bool set_within(float_set a, float_set b)
{
    return !bound_below(a.low, b.low) && !bound_below(b.high, a.high) && (b.nan || !a.nan);
}

range set_to_range(range r, float_set s)
{
    return set_within(s, set_of(r)) && set_within(set_of(r), s) ? r : store(r->type, s);
}

range frange_between(const range_type *type, double low, double high, bool maybe_nan)
{
    float_set s = set_between(low, high, maybe_nan);
    s.low = grid_round(&type->format, s.low, ROUND_DOWN);
    s.high = grid_round(&type->format, s.high, ROUND_UP);
    return store(type, s);
}

range frange_flushed(range r)
{
    return set_to_range(r, set_flushed(&r->type->format, set_of(r)));
}

bool frange_contains(range r, double value)
{
    return isnan(value) ? r->maybe_nan : set_within((float_set){value, value, false}, set_of(r));
}

bool frange_within(range a, range b)
{
    return set_within(set_of(a), set_of(b));
}

range frange_union(range a, range b)
{
    if (frange_within(b, a))
        return a;
    return set_to_range(b, set_union(set_of(a), set_of(b)));
}

range frange_intersect(range a, range b)
{
    if (frange_within(a, b))
        return a;
    return set_to_range(b, set_intersect(set_of(a), set_of(b)));
}

/* Widening stops at zero first, so that a sum of terms of one sign keeps that sign. */
static double widen_low(double old, double grown)
{
    if (!bound_below(grown, old))
        return old;
    return grown < 0 ? -INFINITY : copysign(0, grown);
}

range frange_widen(range old, range grown)
{
    if (!old->count)
        return frange_union(old, grown);
    float_set before = set_of(old), after = set_of(grown);
    return set_to_range(old, (float_set){widen_low(before.low, after.low),
                                         -widen_low(-before.high, -after.high),
                                         before.nan || after.nan});
}

range frange_copy(const range_type *type, range r)
{
    return store(type, set_of(r));
}

static void print_bound(FILE *out, double value)
{
    if (isinf(value)) {
        fputs(value < 0 ? "-Inf" : "+Inf", out);
        return;
    }
    char text[32];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    fprintf(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

void frange_print(FILE *out, range r)
{
    if (!r->count) {
        fputs(r->maybe_nan ? "NaN" : "[]", out);
        return;
    }
    fputc('[', out);
    print_bound(out, r->real.low);
    fputs(", ", out);
    print_bound(out, r->real.high);
    fputs(r->maybe_nan ? "] NaN" : "]", out);
}

relation frange_order(range a, range b)
{
    if (range_is_empty(a) || range_is_empty(b))
        return REL_NONE;
    relation possible = a->maybe_nan || b->maybe_nan ? REL_UNORDERED : REL_NONE;
    if (!a->count || !b->count)
        return possible;
    if (a->real.low < b->real.high)
        possible |= REL_LT;
    if (a->real.high > b->real.low)
        possible |= REL_GT;
    if (a->real.low <= b->real.high && a->real.high >= b->real.low)
        possible |= REL_EQ;
    return possible;
}

range frange_satisfying(range a, relation wanted, range b)
{
    wanted &= frange_order(a, b);
    if ((wanted & REL_UNORDERED) && b->maybe_nan)
        return a;
    float_set kept = set_without_numbers(wanted & REL_UNORDERED), other = set_of(b);
    if (wanted & REL_LT)
        kept = set_union(kept, set_seen_in(a, (float_span){-INFINITY, other.high, false, true}));
    if (wanted & REL_EQ)
        kept = set_union(kept, set_seen_in(a, span_comparing(other.low, other.high)));
    if (wanted & REL_GT)
        kept = set_union(kept, set_seen_in(a, (float_span){other.low, INFINITY, true, false}));
    return set_to_range(a, kept);
}
