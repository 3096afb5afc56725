/* What a host shows of addresses, strings and other functions' bodies, for the warnings.

   What follows from it is what a programmer would expect, and may be false of a program that
   aliases its strings.  So a view that is used to edit code never has this reader.

   Every header of the guesses includes this one, and the build defines RANGER_MAY_GUESS only for
   the sources of the warnings. */
#ifndef RANGER_GUESSES_H
#define RANGER_GUESSES_H

#ifndef RANGER_MAY_GUESS
#error "guesses may be false, so only passes/warnings and plugin/warnings may include them"
#endif

#include "ir/memory.h"

enum { SIZE_UNKNOWN = -1 };

typedef struct ir_object {
    /* Null if there is none. */
    void *handle;
    object_kind kind;
    int64_t size;
    /* Tells variables apart for the whole compilation; 0 for a literal. */
    unsigned id;
} ir_object;

/* Constant contents: COUNT bytes, and after them zeros for as long as the object lasts.  So a large
   buffer that is mostly zeros is never written out. */
typedef struct ir_bytes {
    /* Null if the contents are unknown.  START[COUNT] is 0. */
    const char *start;
    int64_t count;
} ir_bytes;

/* What has been read from constant variables.  It lasts for the whole compilation, so that each is
   read once, however many calls and functions use it. */
typedef struct ir_constant_cache {
    arena memory;
    /* The host's ir_bytes of each variable, and the entries of guesses/constants.c. */
    map contents, entries;
} ir_constant_cache;

/* OFFSET bytes from POINTER or from the start of OBJECT. */
typedef struct ir_address {
    ir_node *pointer;
    ir_object object;
    ir_sum offset;
    /* The innermost member or row that it lies in begins at PART_OFFSET plus the first
       PART_INDICES addends.  Its size is SIZE_UNKNOWN if there is none, or if it may run on. */
    int64_t part_offset, part_size;
    unsigned part_indices;
    /* Of what is accessed there. */
    int64_t size;
} ir_address;

/* What a C++ reference is bound to.  All is null if that is not known. */
typedef struct ir_reference {
    /* Either an object that holds this value, */
    ir_node *value;
    /* or the result of a call of this function in namespace std. */
    const char *function;
    unsigned arity;
    void *call;
} ir_reference;

/* Is handed another function's view, and there a statement with the number of an operand. */
typedef void (*ir_visitor)(ir_function *function, const ir_node *user, unsigned operand,
                           void *data);

struct ir_guess_reader {
    /* False unless POINTER is the address of something that the source names, or an argument that
       a call hands back. */
    bool (*address_taken)(ir_function *function, const ir_node *pointer, ir_address *address);
    bool (*address_accessed)(const ir_node *access, ir_address *address);
    /* The contents of a constant object, and the constant that a store writes. */
    ir_bytes (*object_bytes)(ir_function *function, const ir_object *object);
    ir_bytes (*stored_bytes)(const ir_node *store);
    ir_constant_cache *constants;
    /* The pointer at OFFSET in a constant object, or null. */
    ir_node *(*pointer_in)(const ir_node *load, const ir_object *object, int64_t offset);
    unsigned (*wide_character_size)(void);
    /* TEXT, which is in the program's character set, with the letters of formats in ours. */
    const char *(*readable)(ir_function *function, const char *text);

    /* The statement that makes a written state.  Null if it only ends an object's life. */
    ir_node *(*writer_of)(memory_state state);
    /* Lists up to LIMIT calls of strlen and strnlen in STATE. */
    unsigned (*measures_in)(memory_state state, ir_node **calls, unsigned limit);
    /* Whether the callee's declaration lets it write through an argument. */
    bool (*may_write_through)(const ir_node *call, unsigned argument);
    /* Whether a pointer is declared to point at characters. */
    bool (*points_at_bytes)(const ir_node *pointer);
    /* How many arguments, up to two, give the size of what CALL allocates by their product. */
    unsigned (*size_arguments)(const ir_node *call, unsigned *arguments);
    /* False unless the callee is declared to take a printf format.  FIRST is -1 for a va_list. */
    bool (*declared_format)(const ir_node *call, int *format, int *first);

    /* Visits the callee's body, without a statement, if it is at hand and has at most so many
       blocks. */
    void (*visit_callee)(const ir_node *call, unsigned block_limit, ir_visitor visit, void *data);
    /* Visits each call that passes a parameter, or each store to the variable that a load reads.
       False, and nothing is visited, unless all are at hand and there are at most LIMIT. */
    bool (*visit_sources)(const ir_node *value, unsigned limit, ir_visitor visit, void *data);
    /* Lists up to LIMIT calls, of functions that are at hand, that NAME is passed to. */
    unsigned (*calls_given)(const ir_node *name, ir_node **calls, unsigned limit);
    /* The reference that LOAD reads through, and the one that is an argument of RESULT's call. */
    ir_reference (*reference_loaded)(const ir_node *load);
    ir_reference (*reference_passed)(ir_function *function, const ir_reference *result,
                                     unsigned argument);
};

#endif
