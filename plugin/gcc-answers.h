/* What GCC's own Ranger says of every definition and use in a function, for `compare`.

   All queries are made before our pass reads anything, and the global ranges that they write are
   restored afterwards.  So neither analysis learns from the other. */
#ifndef RANGER_GCC_ANSWERS_H
#define RANGER_GCC_ANSWERS_H

#include "plugin/read/view.h"

/* Gives loops the preheaders and latches that scalar evolutions need.  That changes the control
   flow, so it comes before a view is opened.  Returns the TODO flags that undo it. */
unsigned normalize_loops();

class gcc_answers
{
  public:
    /* normalize_loops has run, and no block of VIEW has been read. */
    explicit gcc_answers(function_view &view);
    ~gcc_answers();
    gcc_answers(const gcc_answers &) = delete;

    /* As pass_context's host_range. */
    static range look_up(ir_node *name, const ir_node *user);

  private:
    void ask_all();
    void ask(const gcc_ranger &ranger, tree name, gimple *user);

    function_view &view;
    map ranges = {};
};

#endif
