/* A function's body, wherever it is.  The link step of LTO leaves most bodies in their object
   files, and copies them to the partitions unread.  Such a body is read only for as long as it is
   borrowed, so that the link's memory does not grow with the program's code. */
#ifndef RANGER_PLUGIN_PROGRAM_BODIES_H
#define RANGER_PLUGIN_PROGRAM_BODIES_H

#include "plugin/read/program.h"

/* Stands for the same statement each time that its body is borrowed. */
struct statement_handle {
    /* The first counts in a body that stays in memory, and the second in one that is read anew. */
    gimple *statement;
    unsigned number;
};

inline statement_handle handle_of(gimple *statement)
{
    return {statement, gimple_uid(statement)};
}

class borrowed_body
{
  public:
    explicit borrowed_body(cgraph_node *node);
    /* May collect garbage, and so free any tree that GCC itself does not refer to. */
    ~borrowed_body();
    borrowed_body(const borrowed_body &) = delete;

    gimple *statement_for(statement_handle handle) const;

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
