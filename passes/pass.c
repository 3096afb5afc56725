#include "passes/pass.h"

bool pass_may_edit(const pass_context *pass)
{
    session *unit = pass->unit;
    if (unit->limited && unit->edits >= unit->edit_limit)
        return false;
    unit->edits++;
    return true;
}
