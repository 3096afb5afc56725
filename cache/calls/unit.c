#include "cache/calls/unit.h"

range unit_import(range values, const range_type *type)
{
    if (type_copy(type->pool, values->type) != type)
        return type->varying;
    return range_copy(type->pool, values);
}

range unit_import_converted(range values, const range_type *type)
{
    if (values->type->kind != TYPE_INTEGER || type->kind != TYPE_INTEGER)
        return unit_import(values, type);
    return irange_cast(range_copy(type->pool, values), type);
}

range unit_slot_values(unit_facts *unit, uint64_t number, const range_type *type)
{
    slot *found = map_get(&unit->slots, number);
    if (!found || found->is_unknown)
        return type->varying;
    if (!unit->reader)
        return found->values ? unit_import_converted(found->values, type) : type->varying;
    unsigned count = found->readers.count;
    if (!count || found->readers.items[count - 1] != unit->reader - 1)
        VECTOR_PUSH(&unit->pool.memory, found->readers, unit->reader - 1);
    return found->values ? unit_import_converted(found->values, type) : type->empty;
}

range unit_solved_slot(const unit_facts *unit, uint64_t number)
{
    const slot *found = map_get(&unit->slots, number);
    return found && !found->is_unknown && found->values && !range_is_varying(found->values)
               ? found->values
               : NULL;
}

void unit_set_slot(unit_facts *unit, uint64_t number, range values)
{
    slot *kept = map_get(&unit->slots, number);
    if (!kept) {
        kept = ARENA_NEW(&unit->pool.memory, slot, 1);
        map_add(&unit->slots, &unit->pool.memory, number, kept);
    }
    *kept = (slot){.values = values};
}

void summary_copy(range_pool *pool, const call_summary *summary, call_summary *copy)
{
    *copy = *summary;
    if (copy->result)
        copy->result = range_copy(pool, copy->result);
    for (unsigned i = 0; i < copy->bound_count; i++)
        copy->bounds[i].parameter = range_copy(pool, copy->bounds[i].parameter);
    for (unsigned i = 0; i < copy->output_count; i++)
        copy->outputs[i].values = range_copy(pool, copy->outputs[i].values);
}

void unit_set_summary(unit_facts *unit, uint64_t number, const call_summary *summary)
{
    call_summary *kept = map_get(&unit->summaries, number);
    if (!kept) {
        kept = ARENA_NEW(&unit->pool.memory, call_summary, 1);
        map_add(&unit->summaries, &unit->pool.memory, number, kept);
    }
    summary_copy(&unit->pool, summary, kept);
}
