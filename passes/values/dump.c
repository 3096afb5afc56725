/* Prints the bounds of a lane's checks, for the dump. */
#include "passes/values/lane.h"

static void print_symbol(FILE *out, const estimates *chosen, symbol_id id)
{
    static const char *const words[] = {
        [SYMBOL_INVARIANT] = "abs",     [SYMBOL_ENTRY] = "first", [SYMBOL_ELEMENT] = "abs",
        [SYMBOL_STREAM] = "max",        [SYMBOL_TOTAL] = "sum",   [SYMBOL_TRIPS] = "trips",
        [SYMBOL_FEEDBACK] = "feedback", [SYMBOL_OPEN] = "open",
    };
    const symbol *each = &chosen->symbols[id];
    const ir_node *name = each->node || !each->stream ? each->node : each->stream->loads.items[0];
    fputs(words[each->kind], out);
    if (name) {
        fputc('(', out);
        name->block->function->reader->print_value(out, name);
        fputc(')', out);
    } else if (each->loop) {
        fprintf(out, "(BB %u)", each->loop->header->id);
    }
}

static void print_bound(FILE *out, const estimates *chosen, const magnitude *bound)
{
    for (const magnitude_term *term = bound->terms; term < bound->terms + bound->count; term++) {
        const bool is_unit = term->factor == 1 << FRACTION_BITS && term->symbols[0];
        fputs(term == bound->terms ? "" : " + ", out);
        if (!is_unit)
            fprintf(out, "%.12g", (double)term->factor / (1 << FRACTION_BITS));
        for (unsigned i = 0; i < MAX_POWER && term->symbols[i]; i++) {
            fputs(i || !is_unit ? " * " : "", out);
            print_symbol(out, chosen, term->symbols[i]);
        }
    }
}

void dump_goals(FILE *out, const estimates *chosen)
{
    for (unsigned i = 0; i < chosen->goals.count; i++) {
        const lane_goal *goal = &chosen->goals.items[i];
        if (goal_is_implied(chosen, i))
            continue;
        fputs("      Guard needs ", out);
        print_bound(out, chosen, goal->bound);
        fputs(" <= ", out);
        num_print(out, goal->check->node->op.type->max);
        fputc('\n', out);
    }
}
