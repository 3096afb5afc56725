/* What the report needs from its host: where the code came from, and how often it runs. */
#ifndef RANGER_IR_SOURCE_H
#define RANGER_IR_SOURCE_H

#include "ir/check.h"
#include "ir/memory.h"

typedef struct source_function {
    /* The same for a function and its clones.  0 stands for no function, or for any. */
    unsigned id;
    void *handle;
} source_function;

/* One level of a statement's inlining chain. */
typedef struct source_frame {
    /* For code from a macro, where the macro is used. */
    source_place place;
    /* Where the token itself stands, which may be in the definition of one of the user's macros. */
    source_place token;
    source_function function;
    /* It is in a system header, or in a wrapper such as those of _FORTIFY_SOURCE. */
    bool is_library;
} source_frame;

/* The statement's own frame, and then those of the calls that it was inlined through.  There is
   always one. */
typedef VECTOR(source_frame) source_chain;

/* A variable, or a member that is reached from one. */
typedef struct source_name {
    const char *text;
    /* The id of the function that declares the variable, or 0 for a global one. */
    unsigned scope;
} source_name;

struct ir_source_reader {
    source_chain (*chain_of)(const ir_node *statement);
    /* A number for a statement's place and chain, which its machine instructions have too. */
    uint64_t (*site_of)(const ir_node *statement);
    /* For a library's function that was not inlined: appends the frames of the calls that lead to
       it, if they all come from one place in the user's code. */
    void (*add_callers)(ir_function *function, source_chain *chain);
    /* Valid until the next call. */
    const char *(*function_name)(source_function function);
    /* TEXT is null if VALUE has no name in the user's code. */
    source_name (*name_of)(const ir_node *value);

    /* Appends the calls that report a failed check, whether or not a branch guards them. */
    void (*list_failures)(ir_function *function, ir_check_list *failures);
    /* The call that the failing edge of a FORM_BRANCH leads to. */
    ir_node *(*failure_of)(const ir_check *check);
    /* Whether BRANCH is a further part of a check that the branch before it has begun. */
    bool (*continues_check)(const ir_node *branch);
    /* If CALL is to a part that GCC has split off a function, the id of that function; or 0. */
    unsigned (*split_from)(const ir_node *call);

    /* How often BLOCK runs for each call of the function. */
    double (*frequency)(const ir_block *block);
    /* How often it ran in all, by the profile; negative without one. */
    int64_t (*count)(const ir_block *block);
    /* The header of the DEPTH-th loop around BLOCK, from the outermost, which is 0; or null. */
    ir_block *(*loop_around)(const ir_block *block, unsigned depth);

    /* Whether the addresses of two loads differ in at most one pointer or index.  Sets PARTS to
       those, or to null. */
    bool (*load_alike)(const ir_node *a, const ir_node *b, ir_node *parts[2]);
    /* The pointer in a load's address, or null if it names its object. */
    ir_node *(*loaded_through)(const ir_node *load);
    /* The statement that defines a written state; null if the view leaves it out. */
    ir_node *(*writer_of)(memory_state state);
};

#endif
