/* A function's body, wherever it is.  The link step of LTO leaves most bodies in their object
   files, and copies them to the partitions unread.  Such a body is read only for as long as it is
   borrowed, so that the link's memory does not grow with the program's code. */
#ifndef RANGER_PLUGIN_PROGRAM_BODIES_H
#define RANGER_PLUGIN_PROGRAM_BODIES_H

#include "plugin/read/program.h"

class borrowed_body
{
  public:
    explicit borrowed_body(cgraph_node *node);
    /* May collect garbage, and so free any tree that GCC itself does not refer to. */
    ~borrowed_body();
    borrowed_body(const borrowed_body &) = delete;

    /* A handle stands for the same statement each time that the body is borrowed. */
    uintptr_t handle_of(gimple *statement) const;
    gimple *statement_for(uintptr_t handle) const;

    /* Null if there is none in SSA form. */
    function *body = nullptr;

  private:
    void read();
    void number_statements();
    void drop();

    cgraph_node *const node;
    bool is_copy = false;
    /* What reading overwrites. */
    tree old_scopes = NULL_TREE;
    auto_vec<unsigned, 32> old_numbers;
    auto_vec<gimple *> statements;
};

#endif
