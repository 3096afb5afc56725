/* Run-time checks as a host shows them, whatever statements they are made of.

   passes/checks/requirements.h turns each into the conditions under which it passes. */
#ifndef RANGER_IR_CHECK_H
#define RANGER_IR_CHECK_H

#include "ir/sum.h"

/* X(KIND, name in dumps and reports) */
#define CHECK_KINDS(X)                                                                             \
    X(CHECK_OVERFLOW, "signed-overflow")                                                           \
    X(CHECK_TRAPV, "trapv")                                                                        \
    X(CHECK_OVERFLOW_BUILTIN, "overflow-builtin")                                                  \
    X(CHECK_BOUNDS, "bounds")                                                                      \
    X(CHECK_SHIFT, "shift")                                                                        \
    X(CHECK_DIVISION, "division")                                                                  \
    X(CHECK_VLA_BOUND, "vla-bound")                                                                \
    X(CHECK_FLOAT_CAST, "float-cast")                                                              \
    X(CHECK_OBJECT_SIZE, "object-size")                                                            \
    X(CHECK_POINTER_OVERFLOW, "pointer-overflow")                                                  \
    X(CHECK_FORTIFY, "fortify")                                                                    \
    /* Any other branch to a trap, an abort, a failed assertion or a library's range error. */     \
    X(CHECK_ASSERTION, "assertion")

#define CHECK_ENUMERATOR(kind, name) kind,
typedef enum { CHECK_KINDS(CHECK_ENUMERATOR) CHECK_KIND_COUNT } check_kind;
#undef CHECK_ENUMERATOR

typedef enum {
    /* NODE is an operation with a checked overflow rule, or an overflow flag such as
       OP_ADD_OVERFLOWS.  It passes if the exact result fits. */
    FORM_ARITHMETIC,
    /* NODE is a call.  It passes if VALUE lies between 0 and LIMIT. */
    FORM_LIMIT,
    /* NODE is a branch.  It passes unless FAILING is taken. */
    FORM_BRANCH,
    /* NODE is a call whose condition the host cannot state. */
    FORM_UNKNOWN,
} check_form;

/* The most terms in a check's VALUE or LIMIT, and in the address of an access in a loop. */
enum { MAX_ADDENDS = 4 };

typedef struct ir_check {
    check_kind kind;
    check_form form;
    ir_node *node;
    /* The program may go on past NODE after a failure. */
    bool recovers;
    /* The host holds it in place, even if its result is unused. */
    bool is_kept;
    bool is_in_loop;

    ir_edge *failing;
    /* GCC estimates that it fails often, and so underestimates the trip counts of its loops. */
    bool seems_likely;

    ir_sum value, limit;
    /* FORM_LIMIT's condition is necessary as well as sufficient, provided that the name in LIMIT,
       if any, has its highest bit clear. */
    bool is_exact;
    /* Only the element's address is taken, so LIMIT is the length of the array. */
    bool allows_end;
} ir_check;

typedef VECTOR(ir_check) ir_check_list;

typedef struct source_place {
    /* Null if it is not known. */
    const char *file;
    unsigned line, column;
    /* The host's own name for the place.  Unlike the fields above, it tells apart the tokens of one
       use of a macro. */
    uint64_t handle;
} source_place;

struct ir_check_reader {
    /* Appends the function's checks, each after those that dominate it.  Reads only their blocks.
       Called before any block is read, it also makes the view assume, after each call that checks
       an index and cannot recover, that the check has passed.  Such a range must not be published:
       the host may hand it to an equal value that is computed before the check. */
    void (*list)(ir_function *function, ir_check_list *checks);
    /* Whether BRANCH is one of those checks, and fails when its condition is OUTCOME. */
    bool (*guards_failure)(const ir_node *branch, bool outcome);
    /* Whether LOAD can be hoisted out of its loop without a fault, although GCC thinks that it may
       trap. */
    bool (*can_load_early)(const ir_node *load);
};

#endif
