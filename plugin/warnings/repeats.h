/* A simple value numbering.  Unoptimised code computes the same thing many times, where optimised
   code has one SSA name.  This finds the first computation, so that a test of one counts for the
   others. */
#ifndef RANGER_REPEATS_H
#define RANGER_REPEATS_H

#include "plugin/warnings/bridge.h"

class repeat_finder
{
  public:
    /* The earliest name found that has VALUE's value and is defined before it; or VALUE. */
    tree first_of(tree value);
    /* Whether two operands or references are the same, but for repeated names. */
    bool are_same(tree a, tree b);

  private:
    bool repeats(gassign *later, gimple *earlier);
    tree find_among_users(gassign *definition, tree used);
    tree find_earlier(gassign *definition);
    bool repeats_call(gcall *later, gimple *earlier);
    tree find_earlier_call(gcall *call);

    hash_map<tree, tree> firsts;
    unsigned depth = 0;
};

#endif
