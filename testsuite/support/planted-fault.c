/* Linked with --wrap=op_fold, makes every integer sum lose its highest value. */
#include "range-ops/ops.h"

range sound_fold(const operation *op, const range *operands) __asm__("__real_op_fold");
range faulty_fold(const operation *op, const range *operands) __asm__("__wrap_op_fold");

range faulty_fold(const operation *op, const range *operands)
{
    range sum = sound_fold(op, operands);
    if (op->code != OP_ADD || op->type->kind != TYPE_INTEGER || range_is_empty(sum) ||
        irange_is_constant(sum))
        return sum;
    return range_intersect(sum, irange_invert(irange_constant(op->type, irange_high(sum))));
}
