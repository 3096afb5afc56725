#include "plugin/program/partitions.h"

#include "plugin/program/notes.h"
#include "plugin/read/numbers.h"
#include "plugin/read/places.h"

namespace
{

/* Adds to a member's stored values those that its variable starts with. */
class initial_values
{
  public:
    initial_values(tree variable, range stored) : contents(DECL_INITIAL(variable)), all(stored)
    {
    }

    /* Goes through an object of TYPE, at OFFSET bytes into the variable.  POSITION is in bits from
       there to the member, in the first element of each array.  False if a value is not known. */
    bool add(tree type, HOST_WIDE_INT position, HOST_WIDE_INT offset);

    tree const contents;
    range all;

  private:
    bool add_elements(tree type, HOST_WIDE_INT position, HOST_WIDE_INT offset);
    bool add_field(tree type, HOST_WIDE_INT position, HOST_WIDE_INT offset);
    bool add_scalar(tree type, HOST_WIDE_INT offset);
};

bool initial_values::add(tree type, HOST_WIDE_INT position, HOST_WIDE_INT offset)
{
    if (!contents) {
        const range_type *kind = all->type;
        all = range_union(all, kind->kind == TYPE_FLOAT ? frange_between(kind, 0, 0, false)
                                                        : kind->zero);
        return true;
    }
    if (contents == error_mark_node || int_size_in_bytes(type) <= 0 ||
        (AGGREGATE_TYPE_P(type) && TYPE_REVERSE_STORAGE_ORDER(type)))
        return false;
    if (TREE_CODE(type) == ARRAY_TYPE)
        return add_elements(type, position, offset);
    if (TREE_CODE(type) == RECORD_TYPE)
        return add_field(type, position, offset);
    return !position && add_scalar(type, offset);
}

bool initial_values::add_elements(tree type, HOST_WIDE_INT position, HOST_WIDE_INT offset)
{
    const HOST_WIDE_INT stride = int_size_in_bytes(TREE_TYPE(type));
    for (HOST_WIDE_INT at = 0; at < int_size_in_bytes(type); at += stride)
        if (!add(TREE_TYPE(type), position, offset + at) || range_is_varying(all))
            return false;
    return true;
}

bool initial_values::add_field(tree type, HOST_WIDE_INT position, HOST_WIDE_INT offset)
{
    tree found = NULL_TREE;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field)) {
        if (TREE_CODE(field) != FIELD_DECL || int_bit_position(field) > position ||
            (tree_fits_shwi_p(DECL_SIZE(field)) &&
             int_bit_position(field) + tree_to_shwi(DECL_SIZE(field)) <= position))
            continue;
        if (found || DECL_BIT_FIELD_TYPE(field))
            return false;
        found = field;
    }
    return found && add(TREE_TYPE(found), position - int_bit_position(found),
                        offset + int_byte_position(found));
}

bool initial_values::add_scalar(tree type, HOST_WIDE_INT offset)
{
    const range_type *kind = all->type;
    tree value = constant_at(type, contents, offset, int_size_in_bytes(type));
    if (!value)
        return false;
    if (kind->kind == TYPE_INTEGER && TREE_CODE(value) == INTEGER_CST &&
        TYPE_PRECISION(TREE_TYPE(value)) == kind->precision)
        all = range_union(all, irange_constant(kind, wide_to_num(kind, wi::to_wide(value))));
    else if (kind->kind == TYPE_FLOAT && TREE_CODE(value) == REAL_CST)
        all = range_union(all, real_to_range(kind, TREE_REAL_CST(value)));
    else
        return false;
    return true;
}

/* The other partitions do not get a variable's initialiser. */
void export_members(const unit_facts *facts, const vec<found_slot> &members)
{
    for (unsigned i = 0; i < members.length();) {
        tree variable = members[i].owner;
        note found;
        for (; i < members.length() && members[i].owner == variable; i++) {
            const HOST_WIDE_INT position = members[i].number - slot_of_decl(variable);
            initial_values values(variable, unit_solved_slot(facts, members[i].number));
            if (!values.all || values.all->type->kind == TYPE_POINTER ||
                !values.add(TREE_TYPE(variable), position, 0))
                continue;
            words_add(&found.list, position);
            encode_range(&found.list, values.all);
        }
        if (found.exists())
            found.attach(variable, NOTE_MEMBERS);
    }
}

void import_members(unit_facts *facts, tree variable)
{
    note found(variable, NOTE_MEMBERS);
    while (found.list.position < found.list.words.count) {
        const uint64_t slot = slot_of_decl(variable) + words_take(&found.list);
        unit_set_slot(facts, slot, decode_range(&found.list, &facts->pool));
    }
}

void export_parameter(const unit_facts *facts, const found_slot &parameter)
{
    range values = unit_solved_slot(facts, parameter.number);
    if (!values)
        return;
    note found;
    found.subject = parameter.name;
    encode_range(&found.list, values);
    found.attach(parameter.owner, NOTE_PARAMETER);
}

void import_parameter(unit_facts *facts, tree decl)
{
    note found(cfun->decl, NOTE_PARAMETER, DECL_NAME(decl));
    if (found.exists())
        unit_set_slot(facts, slot_of_parameter(decl, cfun->decl),
                      decode_range(&found.list, &facts->pool));
}

void export_summary(const unit_facts *facts, tree function)
{
    const void *summary = map_get(&facts->summaries, slot_of_decl(function));
    if (!summary)
        return;
    note found;
    found.subject = function;
    encode_summary(&found.list, static_cast<const call_summary *>(summary));
    found.attach(function, NOTE_SUMMARY);
}

void import_summary(unit_facts *facts, tree function)
{
    note found(function, NOTE_SUMMARY);
    if (!found.exists())
        return;
    call_summary summary;
    decode_summary(&found.list, &facts->pool, &summary);
    /* These go by the positions of the arguments, which a clone may have changed. */
    if (found.subject != function)
        summary.bound_count = summary.output_count = 0;
    unit_set_summary(facts, slot_of_decl(function), &summary);
}

void import_symbols(unit_facts *facts)
{
    facts->slots_hold_initial_values = true;
    varpool_node *variable;
    FOR_EACH_VARIABLE (variable)
        import_members(facts, variable->decl);
    cgraph_node *node;
    FOR_EACH_FUNCTION (node)
        if (!node->thunk && !node->inlined_to)
            import_summary(facts, node->decl);
}

} // namespace

void export_facts(unit_facts *facts, const source_finder &finder)
{
    export_members(facts, finder.members);
    for (const found_slot &parameter : finder.parameters)
        export_parameter(facts, parameter);
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        export_summary(facts, node->decl);
    arena_release(&facts->pool.memory);
    *facts = {};
}

void import_facts(unit_facts *facts)
{
    if (!facts->slots_hold_initial_values)
        import_symbols(facts);
    for (tree decl = DECL_ARGUMENTS(cfun->decl); decl; decl = DECL_CHAIN(decl))
        if (DECL_NAME(decl))
            import_parameter(facts, decl);
}
