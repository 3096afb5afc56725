/* The warnings' view, which shows addresses and constant strings as ir/guesses.h asks. */
#ifndef RANGER_TEXT_H
#define RANGER_TEXT_H

#include "plugin/warnings/repeats.h"

class warning_view : public function_view
{
  public:
    explicit warning_view(function *fun);

    repeat_finder repeats;
};

/* VIEW is a warning_view. */
inline repeat_finder &repeats_in(function_view &view)
{
    return static_cast<warning_view &>(view).repeats;
}

/* Lists the arguments of CALL that give the size of what it allocates; null if there are none. */
tree allocation_arguments(const gimple *call);
/* A function type's `format` attribute, if it is for printf; or null. */
tree printf_attribute(tree function_type);

#endif
