/* The view that ranger-bounds works on. */
#ifndef RANGER_PLUGIN_BOUNDS_VIEW_H
#define RANGER_PLUGIN_BOUNDS_VIEW_H

#include "plugin/warnings/bounds/bridge.h"
#include "plugin/warnings/text.h"

/* Expects one thing more than a warning_view: a call does not change a `const` member, nor a local
   object that the function has lent to others only for reading. */
class bounds_view : public warning_view
{
  public:
    /* Unless IS_FOR_ENGINE, repeated computations are found only on request, which is cheaper. */
    bounds_view(function *fun, bool is_for_engine);

    /* OBJECT is a variable, or the name of a result that is built in place. */
    bool is_private(tree object);

    const view_hooks *const usual_hooks;

  private:
    void find_lent_objects();

    view_hooks own_hooks;
    hash_set<tree> lent;
    bool knows_lent = false;
};

extern const bounds_host gimple_bounds_host;

/* For a call: as bounds_host::callee_id. */
unsigned id_of_callee(const gimple *call);

#endif
