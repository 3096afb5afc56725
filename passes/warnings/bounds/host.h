/* What ranger-bounds needs from its host, beside ir/guesses.h and ir/diagnostics.h. */
#ifndef RANGER_BOUNDS_HOST_H
#define RANGER_BOUNDS_HOST_H

#include "ir/guesses.h"

typedef enum {
    BOUNDS_ARRAY,
    BOUNDS_OVERFLOW,
    BOUNDS_OVERREAD,
    BOUNDS_ALLOCATION,
    BOUNDS_SHIFT_LARGE,
    BOUNDS_SHIFT_NEGATIVE,
    BOUNDS_DIVISION,
    BOUNDS_ARITHMETIC,
    BOUNDS_OPTION_COUNT
} bounds_option;

/* A variable, a literal, a member or a row. */
typedef struct ir_array {
    /* Null if there is none. */
    const void *handle;
    /* May be null. */
    const char *name;
    /* In bytes.  SIZE may be SIZE_UNKNOWN. */
    int64_t size, element_size;
    /* Programs run past such an array on purpose: it ends a structure, lies in a union, or is the
       first row of a matrix. */
    bool is_elastic;
} ir_array;

typedef struct ir_path_index {
    ir_node *index;
    ir_array array;
} ir_path_index;

enum { MAX_SUBSCRIPTS = 4, MAX_PATHS = 4 };

/* A reference such as `p->rows[i].name[j]`.  It starts at POINTER or at OBJECT. */
typedef struct ir_path {
    ir_node *pointer;
    ir_array object;
    /* What the members add, the size of what is referred to, and that of the pointer's target. */
    int64_t offset, size, pointee_size;
    unsigned count;
    ir_path_index subscripts[MAX_SUBSCRIPTS];
    /* The innermost array that is a member.  It starts at MEMBER_OFFSET, after the first
       OUTER_COUNT subscripts. */
    ir_array member;
    int64_t member_offset;
    unsigned outer_count;
    /* That of the last member, or of the variable; may be null. */
    const char *name;
    /* Only its address is taken. */
    bool is_address;
} ir_path;

typedef enum {
    /* Leaves the size alone. */
    CONTAINER_KEEPS,
    CONTAINER_SIZE,
    CONTAINER_INDEX,
    /* front and back. */
    CONTAINER_OUTERMOST,
    /* Return a pointer to the first element, or past the last. */
    CONTAINER_BEGIN,
    CONTAINER_END,
    CONTAINER_SETS_SIZE,
    CONTAINER_GROWS,
    CONTAINER_CHANGES,
} container_action;

/* A call of a member function of one of the standard library's sequences. */
typedef struct ir_container_call {
    container_action action;
    /* The index or the new size; null for 0. */
    ir_node *operand;
    /* May be null. */
    const char *name;
    /* The number of elements if the type fixes it; and their size, where the result shows it.
       Otherwise SIZE_UNKNOWN. */
    int64_t fixed_count, element_size;
    /* A string, whose nul follows the last element. */
    bool is_terminated;
    /* The element that is returned is used, and not only its address. */
    bool uses_element;
} ir_container_call;

typedef enum { CONTAINER_UNTOUCHED, CONTAINER_CALLED, CONTAINER_MAY_CHANGE } container_effect;

typedef struct ir_returned_constant {
    num value;
    unsigned line;
} ir_returned_constant;

/* That of a function of the C library, without `__builtin_` or `_chk`; or of a free function of
   C++'s, with `std::`.  Empty for any other. */
typedef struct library_name {
    char text[24];
} library_name;

typedef struct bounds_host {
    /* Lists the references in STATEMENT, at most MAX_PATHS. */
    unsigned (*paths_in)(const ir_node *statement, ir_path *paths);
    /* False unless POINTER is the address of a reference. */
    bool (*path_of_address)(ir_function *function, const ir_node *pointer, ir_path *path);
    /* Whether SIZE bytes from the start of MEMBER end where a later member does. */
    bool (*ends_with_member)(const ir_array *member, num size);
    /* The size of what a call's argument is declared to point at, or SIZE_UNKNOWN. */
    int64_t (*pointee_size)(const ir_node *call, unsigned argument);

    /* An earlier name with the same value, or VALUE. */
    ir_node *(*first_of)(ir_node *value);
    bool (*is_in_loop)(const ir_block *block, const ir_block *header);
    /* Whether the sanitizer has added BRANCH. */
    bool (*is_instrumentation)(const ir_node *branch);
    /* Whether STATEMENT was written in the C++ library. */
    bool (*is_in_library)(const ir_node *statement);
    /* False if OPTION is switched off at STATEMENT. */
    bool (*may_warn)(const ir_node *statement, bounds_option option);

    library_name (*library_function)(const ir_node *call);
    bool (*container_call)(const ir_node *call, ir_container_call *found);
    /* What the statement behind STATE does to the container that CALL works on. */
    container_effect (*effect_on_container)(memory_state state, const ir_node *call);

    /* Tells functions apart for the whole compilation.  0 if the body is not available. */
    unsigned (*callee_id)(const ir_node *call);
    /* Whether the callee is short, and only computes its result. */
    bool (*is_predicate)(const ir_node *call);
    unsigned (*returned_constants)(const ir_node *call, ir_returned_constant *found,
                                   unsigned limit);
} bounds_host;

#endif
