/* For `verify`: compiles claims into code that traps if one is false.

   Each claim becomes straight-line code for a boolean.  The booleans between two side effects are
   then tested together, so the trap has the location of the first claim in its group. */
#ifndef RANGER_ASSERTIONS_H
#define RANGER_ASSERTIONS_H

#include "plugin/edit/emit.h"

class assertion_writer
{
  public:
    explicit assertion_writer(function *fun);

    /* As in ir_editor. */
    void assert_after(const ir_node *name, const ir_expr *claim);
    void assert_before(const ir_node *user, const ir_expr *claim);
    void assert_on_edge(edge way, const ir_expr *claim, location_t source);
    /* Asserts that COUNTED runs its latch at most MOST times each time that it is entered.  It has
       a preheader and a simple latch. */
    void assert_latch_count(class loop *counted, uint64_t most);

    /* Adds the tests and the traps.  Returns the TODO flags that this calls for. */
    unsigned finish();

  private:
    /* HOLDS is computed by the statement LAST. */
    struct test {
        gimple *last;
        tree holds;
        location_t source;
    };

    void close_blocks_after(basic_block start);
    gimple_seq compile(const ir_expr *claim, location_t source);
    gimple_seq close_claim(emitter &out, tree holds, location_t source);
    void insert_before(gimple_stmt_iterator at, const ir_expr *claim, location_t source);
    void gather(basic_block block, vec<test> *tests);
    void add_trap(const test &group);

    function *const fun;
    /* Blocks in which no code may be inserted. */
    auto_bitmap closed;
    /* The source location of each claim, by the statement that yields its boolean. */
    hash_map<gimple *, location_t> claims;
};

#endif
