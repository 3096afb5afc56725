/* What GCC knows of a value wherever it is defined.  A null range means that it knows nothing. */
#ifndef RANGER_KNOWN_H
#define RANGER_KNOWN_H

#include "plugin/read/view.h"

/* Whether GCC may have made STATEMENT, to find where a loop's pointer would meet one of its exits.
   If another exit comes first, that place is in no object and may be null, whatever GCC records. */
inline bool may_end_walk(const function_view &view, const gimple *statement)
{
    return view.follows_loop_passes && is_gimple_assign(statement) &&
           !gimple_has_location(statement) &&
           gimple_assign_rhs_code(statement) == POINTER_PLUS_EXPR &&
           TREE_CODE(gimple_assign_rhs2(statement)) == SSA_NAME;
}

/* Called before GCC passes the ranges of FUN's arguments on to its callees. */
void survey_conversions(function *fun);

/* NAME has a global range, or is a pointer with information attached. */
range recorded_range(function_view &view, tree name, const range_type *type);

inline range known_of_name(function_view &view, tree name, const range_type *type)
{
    const bool has_record = type->kind == TYPE_POINTER ? SSA_NAME_PTR_INFO(name) != nullptr
                                                       : SSA_NAME_RANGE_INFO(name) != nullptr;
    return has_record ? recorded_range(view, name, type) : nullptr;
}

range known_of_parameter(function_view &view, tree name, const range_type *type);
/* Never null. */
range known_of_address(function_view &view, tree address, const range_type *type);
range known_of_result(const function_view &view, gcall *call, combined_fn callee,
                      const range_type *type);

/* Adds VALUES, which may be null, to what is known of NAME. */
void add_known(ir_node *name, range values);

#endif
