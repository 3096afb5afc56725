/* Addresses and constant strings, as ir/guesses.h shows them. */
#ifndef RANGER_TEXT_H
#define RANGER_TEXT_H

#include "plugin/warnings/repeats.h"

/* The view that the warnings work on. */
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

/* A function type's `format` attribute, if it is for printf; or null. */
tree printf_attribute(tree function_type);

#endif
