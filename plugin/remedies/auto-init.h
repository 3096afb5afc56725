/* Keeps the value that -ftrivial-auto-var-init gives to a variable.

   GCC's value numbering takes such a value for undefined, and so turns `PHI <it, 5>` into 5.  Any
   edit of ours may leave a PHI of that shape.  So the value goes through a copy that GCC does not
   see through, from the first optimisation until the warnings of uninitialised variables.

   From GCC 13 on, CCP does the same, and sees through any copy.  There the value is written out in
   each PHI that CCP would fold, of which GCC would not have warned either. */
#ifndef RANGER_AUTO_INIT_H
#define RANGER_AUTO_INIT_H

#include "plugin/compat.h"

void hide_automatic_values(function *fun);
void reveal_automatic_values(function *fun);
/* Before the function is streamed, as the link may warn without the plugin. */
void reveal_for_link(function *fun);
void spell_automatic_values(function *fun);

#endif
