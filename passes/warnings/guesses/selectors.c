#include "passes/warnings/guesses/selectors.h"

#include "cache/engine.h"

static range selected(ranger *self, const ir_selection *choice, const ir_node *load)
{
    const range_type *type = load->op.type;
    if (!choice || (choice->value && choice->value->op.type != type))
        return type->varying;
    if (choice->value)
        return flow_at(self, choice->value, ir_before(load));
    range sides[] = {selected(self, choice->sides[0], load),
                     selected(self, choice->sides[1], load)};
    return op_fold(&(operation){type, choice->code, OVERFLOW_WRAPS}, sides);
}

range selected_values(ranger *self, const ir_node *load)
{
    return selected(self, self->function->text->selection_at(load), load);
}
