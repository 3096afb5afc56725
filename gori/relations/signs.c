#include "gori/relations/signs.h"

static bool prove_at(guard_store *store, const proof_budget *budget, const linear *form,
                     ir_point point)
{
    situation where;
    situation_begin(&where, store->query, point);
    return prove_where(store, budget, form, &where, NULL);
}

static bool is_known_nonzero(guard_store *store, const proof_budget *budget, const linear *form,
                             ir_point point)
{
    guard_list list;
    list.count = list.join_count = 0;
    if (form->count > 1)
        guards_gather(store, linear_latest_term(form)->name, point, budget->reach, &list);
    for (unsigned i = 0; i < list.count; i++)
        for (int sign = -1; sign <= 1; sign += 2)
            if (list.guards[i]->is_nonzero &&
                linear_is_parallel(form, &list.guards[i]->form, sign) &&
                form->constant == sign * list.guards[i]->form.constant)
                return true;
    return false;
}

relation signs_narrow(guard_store *store, const proof_budget *budget, const linear *difference,
                      ir_point point, relation possible, relation asked)
{
    asked &= REL_ORDERED;
    bool needs_equality = !asked || asked == REL_EQ || asked == REL_NE;
    if (needs_equality && (possible & REL_EQ) && is_known_nonzero(store, budget, difference, point))
        possible &= ~(relation)REL_EQ;
    for (int sign = 1; sign >= -1 && !relation_is_decided(possible, asked); sign -= 2) {
        relation strict = sign > 0 ? REL_GT : REL_LT, weak = strict | REL_EQ;
        linear form;
        linear_set(&form, 0);
        linear_add(&form, difference, sign);
        /* To decide `<`, `<=`, `>` or `>=`, only one of the weak and the strict claim is needed on
           each side. */
        bool weak_decides = asked == weak || asked == relation_swap(strict);
        if ((needs_equality || weak_decides) && (possible & ~weak)) {
            if (!prove_at(store, budget, &form, point))
                continue;
            possible &= weak;
        }
        linear_add_constant(&form, -1, 1);
        if (!relation_is_decided(possible, asked) && prove_at(store, budget, &form, point))
            possible &= strict;
    }
    return possible;
}

/* Records the range that `FORM >= 0` gives to its only name.  FORM is reduced. */
static bool constrain_by(situation *where, const linear *form)
{
    ir_node *name = form->terms[0].name;
    const range_type *type = name->op.type;
    return situation_constrain(where, name,
                               form->terms[0].factor > 0
                                   ? irange_between(type, -form->constant, type->max)
                                   : irange_between(type, type->min, form->constant));
}

bool signs_contradict(guard_store *store, const proof_budget *budget, ir_edge *edge)
{
    /* A plain comparison of two names has already been tried by signs_narrow. */
    const ir_node *branch = edge->from->branch;
    const guard *facts =
        branch->operands[1]->kind == IR_CONSTANT ? guards_of_edge(store, edge) : NULL;
    if (!facts || !facts->next)
        return false;
    situation where;
    situation_begin(&where, store->query, ir_before(branch));
    for (const guard *fact = facts; fact; fact = fact->next)
        if (fact->form.count == 1 && !fact->is_nonzero && !constrain_by(&where, &fact->form))
            return true;
    for (const guard *fact = facts; fact; fact = fact->next) {
        linear opposite;
        linear_set(&opposite, -1);
        linear_add(&opposite, &fact->form, -1);
        if (fact->form.count > 1 && !fact->is_nonzero &&
            prove_where(store, budget, &opposite, &where, facts))
            return true;
    }
    return false;
}
