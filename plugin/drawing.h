/* The .dot file of -fdump-tree-PASS-graph, which our pass writes instead of GCC. */
#ifndef RANGER_DRAWING_H
#define RANGER_DRAWING_H

#include "plugin/bridge.h"

/* For the current pass and function.  The file is open while the object lives. */
class drawing
{
  public:
    explicit drawing(bool pass_draws);
    ~drawing();
    drawing(const drawing &) = delete;

    /* Null if no graph is wanted. */
    const graph_sheet *sheet() const
    {
        return place.out ? &place : nullptr;
    }

  private:
    graph_sheet place = {};
};

#endif
