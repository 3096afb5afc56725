/* A GIMPLE function as an ir_function.  Opening and closing a view cost a constant, once GCC has
   the function's dominators. */
#ifndef RANGER_VIEW_H
#define RANGER_VIEW_H

#include "plugin/compat.h"

class function_editor;
class function_view;
class gcc_answers;

/* Replaces GCC's exact answers with guesses, in a view that serves warnings. */
struct view_hooks {
    /* An earlier SSA name that has the same value as VALUE; or VALUE. */
    tree (*first_of)(function_view &view, tree value);
    /* Whether two references are to the same place. */
    bool (*are_same)(function_view &view, tree a, tree b);
    bool (*may_change)(function_view &view, gimple *statement, tree ref);
};

class function_view
{
  public:
    /* FUN is the current function.  HAS_CLAIMS says that it may hold assertions of ours. */
    function_view(function *fun, bool has_claims);
    ~function_view();
    function_view(const function_view &) = delete;

    /* Null if the type is not tracked. */
    const range_type *type_for(tree type)
    {
        cached_type &entry = types[TYPE_UID(type) % CACHE_SIZE];
        if (entry.type != type)
            entry = {type, translate_type(type)};
        return entry.translation;
    }

    /* For a name, a literal or an invariant address; null if it is not tracked. */
    ir_node *node_for(tree value)
    {
        if (TREE_CODE(value) != SSA_NAME)
            return constant_for(value);
        ir_node *name = ir_find_name(&ir, SSA_NAME_VERSION(value));
        return name ? name : make_name(value);
    }

    ir_block *block_for(basic_block block)
    {
        return ir_block_for(&ir, block->index, block);
    }

    /* Null if the view leaves the statement out. */
    ir_node *node_of_statement(gimple *statement)
    {
        return ir_node_of(block_for(gimple_bb(statement)), statement);
    }

    /* VALUE is one of TYPE's. */
    ir_node *number(const range_type *type, num value);
    /* The pointers that are OFFSET past a multiple of ALIGNMENT, which is a power of two. */
    range pointers(const range_type *type, bool nonnull, unsigned alignment, unsigned offset);

    bool is_claim_code(const gimple *statement) const
    {
        return has_claims && LOCATION_LOCUS(gimple_location(statement)) == CLAIM_LOCATION;
    }

    /* Marks the code of assertions.  A reserved location survives inlining and LTO. */
    static const location_t CLAIM_LOCATION = BUILTINS_LOCATION;

    ir_function ir;
    function *const fun;
    /* No object lies at address zero, and the flags let us rely on that. */
    const bool null_is_invalid;
    /* GCC's loop optimisers have run. */
    bool follows_loop_passes = false;
    /* See ir_check_reader::list. */
    bool assumes_checks_pass = false;
    /* Set once a block that calls __builtin_frame_address has been read. */
    bool takes_frame_address = false;
    /* What is found goes to other functions, whose checks the view does not show. */
    bool serves_other_functions = false;
    /* Unknown until plugin/read/known.cc needs it. */
    truth doubts_records = TRUTH_UNKNOWN;
    /* By block index; empty until plugin/read/loop-bounds.cc needs it. */
    auto_vec<bool> precedes_check;
    /* For the callbacks, which are passed only nodes.  Each is set while its object lives. */
    function_editor *editor = nullptr;
    const gcc_answers *answers = nullptr;

    /* The rest are set only by the warnings. */
    const view_hooks *hooks = nullptr;
    /* Checked arithmetic is read as if it had no check. */
    bool ignores_overflow_checks = false;
    /* A call counts as the library's even if its arguments do not fit the prototype. */
    bool accepts_any_arguments = false;
    bool is_never_edited = false;

  private:
    enum { CACHE_SIZE = 32, CACHED_ALIGNMENTS = 8 };

    struct cached_type {
        tree type;
        const range_type *translation;
    };

    const range_type *translate_type(tree type);
    ir_node *make_name(tree name);
    ir_node *constant_for(tree value);

    const bool has_claims;
    cached_type types[CACHE_SIZE] = {};
    ir_node *numbers[CACHE_SIZE] = {};
    /* By whether they are non-null, and by the logarithm of their alignment. */
    range aligned_pointers[2][CACHED_ALIGNMENTS] = {};
};

inline function_view &view_of(const ir_block *block)
{
    return *static_cast<function_view *>(block->function->host);
}

inline basic_block gcc_block(const ir_block *block)
{
    return static_cast<basic_block>(block->handle);
}

inline edge gcc_edge(const ir_edge *way)
{
    return static_cast<edge>(way->handle);
}

inline gimple *gcc_statement(const ir_node *node)
{
    return static_cast<gimple *>(node->statement);
}

inline tree gcc_value(const ir_node *node)
{
    return static_cast<tree>(node->value);
}

/* The statement that defines a written STATE; null if the view leaves it out. */
inline ir_node *writer_of(memory_state state)
{
    gimple *writer = SSA_NAME_DEF_STMT(static_cast<tree>(state.handle));
    return view_of(state.block).node_of_statement(writer);
}

/* The other edge out of the condition that WAY leaves. */
inline edge other_edge(edge way)
{
    return EDGE_SUCC(way->src, EDGE_SUCC(way->src, 0) == way);
}

/* Stands for a value of which nothing is known, not even that it equals itself elsewhere. */
inline ir_node *unknown_value(const range_type *type)
{
    return ir_make_constant(type->varying, nullptr);
}

/* Whether the programmer has said that BLOCK never runs. */
bool is_unreachable(basic_block block);

#endif
