/* Addresses and constant strings, as ir/guesses.h shows them. */
#ifndef RANGER_PLUGIN_TEXT_H
#define RANGER_PLUGIN_TEXT_H

#include "plugin/read/view.h"
#include "plugin/warnings/repeats.h"

/* The view that the warnings work on. */
class text_view : public function_view
{
  public:
    explicit text_view(function *fun);

  private:
    repeat_finder finder;
};

/* The `format` attribute of a callee, if it names printf's language. */
tree printf_attribute(tree function_type);

#endif
