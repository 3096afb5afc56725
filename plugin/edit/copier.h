/* Block copying for the threader: ir/copy.h on GIMPLE, and GCC's parameters for it. */
#ifndef RANGER_COPIER_H
#define RANGER_COPIER_H

#include "plugin/read/view.h"

/* FUN is the current function. */
thread_options thread_options_for(function *fun);

#endif
