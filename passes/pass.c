#include "passes/pass.h"

bool pass_may_edit(const pass_context *pass)
{
    session *unit = pass->unit;
    if (unit->limited && unit->edits >= unit->edit_limit)
        return false;
    unit->edits++;
    return true;
}

void pass_count(const pass_context *pass, pass_counter counter, unsigned amount)
{
    if (pass->tally)
        pass->tally->counts[counter] += amount;
}
