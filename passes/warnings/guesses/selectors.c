#include "passes/warnings/guesses/selectors.h"

#include "cache/engine.h"

/* Calls within one another's arguments. */
enum { MAX_NESTING = 4, MAX_SELECTOR_ARITY = 3 };

/* Starts with the first argument, and combines it with each of the others in turn. */
typedef struct selector {
    const char *name;
    unsigned arity;
    opcode steps[MAX_SELECTOR_ARITY - 1];
} selector;

static const selector selectors[] = {
    {"min", 2, {OP_MIN}},
    {"max", 2, {OP_MAX}},
    {"clamp", 3, {OP_MAX, OP_MIN}},
};

static const selector *selector_behind(const ir_reference *reference)
{
    for (size_t i = 0; reference->function && i < sizeof selectors / sizeof *selectors; i++) {
        const selector *known = &selectors[i];
        /* The name may have gained its template arguments. */
        size_t length = strcspn(reference->function, "<");
        if (reference->arity == known->arity && length == strlen(known->name) &&
            strncmp(reference->function, known->name, length) == 0)
            return known;
    }
    return NULL;
}

static range values_behind(ranger *self, const ir_node *load, ir_reference reference,
                           unsigned depth)
{
    const range_type *type = load->op.type;
    if (reference.value)
        return reference.value->op.type == type ? flow_at(self, reference.value, ir_before(load))
                                                : type->varying;
    const selector *called = depth ? selector_behind(&reference) : NULL;
    if (!called)
        return type->varying;
    range sides[2] = {0};
    for (unsigned i = 0; i < called->arity; i++) {
        ir_reference argument =
            self->function->guesses->reference_passed(self->function, &reference, i);
        sides[i > 0] = values_behind(self, load, argument, depth - 1);
        if (i > 0)
            sides[0] = op_fold(&(operation){type, called->steps[i - 1], OVERFLOW_WRAPS}, sides);
    }
    return sides[0];
}

bool is_selected(const ir_node *load)
{
    ir_reference reference = load->block->function->guesses->reference_loaded(load);
    return selector_behind(&reference);
}

range selected_values(ranger *self, const ir_node *load)
{
    return values_behind(self, load, self->function->guesses->reference_loaded(load), MAX_NESTING);
}
