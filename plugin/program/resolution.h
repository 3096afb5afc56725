/* What the linker has told the link step of LTO, where GCC's symbol table has lost it. */
#ifndef RANGER_PLUGIN_PROGRAM_RESOLUTION_H
#define RANGER_PLUGIN_PROGRAM_RESOLUTION_H

#include "plugin/compat.h"

class resolution
{
  public:
    resolution();

    /* Whether the linker binds some reference to DECL's symbol to code that GCC does not see,
       although GCC has a definition.  --wrap does that to the calls between partitions. */
    bool is_diverted(tree decl);

  private:
    hash_set<tree> foreign;
};

#endif
