/* Carries out a pass's edits on GIMPLE, and cleans up after them.  Until finish() no statement,
   name or edge is removed, so the view can still refer to them. */
#ifndef RANGER_EDITOR_H
#define RANGER_EDITOR_H

#include "plugin/read/view.h"

class assertion_writer;

/* Its callbacks need a function_editor for the view. */
extern const ir_editor gimple_editor;

class function_editor
{
  public:
    explicit function_editor(function_view &view);
    ~function_editor();
    function_editor(const function_editor &) = delete;

    /* As in ir_editor. */
    void fold_branch(gcond *condition, bool outcome);
    void rewrite_branch(gcond *condition, const ir_expr *comparison);
    void prune_switch(gswitch *choice, const interval *keep, bool keep_fallback);
    /* With AFTER, only in that statement and those that it dominates. */
    void replace_name(tree name, num value, gimple *after = nullptr);
    void replace_by_address(const gcond *condition, basic_block equal);
    void replace_operand(const ir_node *user, unsigned index, num value);
    void rewrite(ir_node *name, const ir_expr *value);
    void refold(gimple *statement, const local_ranges *ranges);
    void disarm(gcall *check);
    void make_rare(edge way);
    void release(tree name);
    assertion_writer &assertions();
    bool has_assertions() const
    {
        return writer;
    }
    /* Adds TODO flags, for edits that are made outside this class. */
    void require(unsigned flags)
    {
        todo |= flags;
    }

    /* Some block has a new predecessor, so the virtual operands need renaming. */
    void rename_memory()
    {
        renames_memory = true;
    }

    /* Returns the TODO flags that the edits call for. */
    unsigned finish();

  private:
    struct replacement {
        tree name, constant;
        gimple *after;
        /* If set, only the blocks that it dominates are changed. */
        basic_block region;
    };

    struct refolding {
        gimple *statement;
        const local_ranges *ranges;
    };

    void about_to_change(gimple *statement);
    void check_later(tree value);
    void check_operands_later(gimple *statement);
    void substitute(const replacement &change);
    void fold(gimple *statement);
    void remove_dead_definitions();
    void remove_unused_edges(gswitch *choice);
    void repair_control_flow();

    function_view &view;
    assertion_writer *writer = nullptr;
    unsigned todo = 0;
    bool has_new_probabilities = false, renames_memory = false;
    auto_vec<replacement> replacements;
    auto_vec<refolding> refoldings;
    /* A statement may be listed more than once. */
    auto_vec<gimple *> changed;
    /* The versions of names that may have lost their last use. */
    auto_vec<unsigned> maybe_dead;
    auto_vec<gswitch *> pruned;
    /* Checks and keepers to delete. */
    auto_vec<gimple *> unwanted;
    /* Blocks that may have a dead EH edge, or a dead abnormal edge. */
    auto_bitmap lost_throw, lost_jump;
    auto_vec<gimple *> now_noreturn;
};

#endif
