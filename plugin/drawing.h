/* The .dot file of -fdump-tree-PASS-graph, which our pass writes instead of GCC. */
#ifndef RANGER_DRAWING_H
#define RANGER_DRAWING_H

#include "plugin/pipeline.h"

/* For the current pass and function.  The file is open while the object lives. */
class drawing
{
  public:
    drawing(bool pass_draws, graph_request *request);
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

/* Says so if the function that was asked for has not been drawn. */
void finish_drawing(const graph_request &request);

#endif
