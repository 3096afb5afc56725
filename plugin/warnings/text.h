/* Addresses and constant strings, as ir/guesses.h shows them. */
#ifndef RANGER_PLUGIN_TEXT_H
#define RANGER_PLUGIN_TEXT_H

#include "plugin/warnings/repeats.h"

/* The view that the warnings work on. */
class text_view : public function_view
{
  public:
    explicit text_view(function *fun);

    repeat_finder repeats;
};

/* VIEW is a text_view. */
inline repeat_finder &repeats_in(function_view &view)
{
    return static_cast<text_view &>(view).repeats;
}

/* The `format` attribute of a callee, if it names printf's language. */
tree printf_attribute(tree function_type);

#endif
