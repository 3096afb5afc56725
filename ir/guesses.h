/* What the host tells the warnings about addresses, strings and other functions' bodies.

   The conclusions drawn from it are guesses: what a programmer would expect, but possibly false, as
   in a program whose strings alias.  So a view that is used to edit code never has this reader.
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
    /* GCC has made it up, as for an allocation whose size has turned out to be constant. */
    bool is_artificial;
} ir_object;

/* Constant contents: COUNT bytes, followed by zeros up to the end of the object.  So a large buffer
   that is mostly zeros is never written out. */
typedef struct ir_bytes {
    /* Null if the contents are unknown.  START[COUNT] is 0. */
    const char *start;
    int64_t count;
} ir_bytes;

/* What has been found out about static variables.  It lasts for the whole compilation, so that each
   is read once, however many calls and functions use it. */
typedef struct ir_constant_cache {
    arena memory;
    /* The host's ir_bytes of each variable, the entries of guesses/constants.c, and the surveys of
       guesses/private-arrays.c. */
    map contents, entries, surveys;
    bool is_surveying;
} ir_constant_cache;

/* OFFSET bytes from POINTER or from the start of OBJECT. */
typedef struct ir_address {
    ir_node *pointer;
    ir_object object;
    ir_sum offset;
    /* The innermost member or array row that contains the address starts at PART_OFFSET plus the
       first PART_INDICES addends.  PART_SIZE is SIZE_UNKNOWN if there is none, or if it may extend
       past its declared size. */
    int64_t part_offset, part_size;
    unsigned part_indices;
    /* The size of the access. */
    int64_t size;
} ir_address;

/* An index into an array of COUNT elements. */
typedef struct ir_subscript {
    ir_node *index;
    int64_t count;
} ir_subscript;

/* What a C++ reference is bound to.  All is null if that is not known. */
typedef struct ir_reference {
    /* Either an object that holds this value, */
    ir_node *value;
    /* or the result of a call of this function in namespace std. */
    const char *function;
    unsigned arity;
    void *call;
} ir_reference;

/* A callback that gets another function's view, a statement in it and an operand's index. */
typedef void (*ir_visitor)(ir_function *function, const ir_node *user, unsigned operand,
                           void *data);

struct ir_guess_reader {
    /* False unless POINTER is the address of something that the source names, or the result of a
       call that returns its argument. */
    bool (*address_taken)(ir_function *function, const ir_node *pointer, ir_address *address);
    bool (*address_accessed)(const ir_node *access, ir_address *address);
    /* Where STATEMENT puts a structure, and where it takes it from.  A call has no source and a
       return no target; their SIZE is then SIZE_UNKNOWN.  False if it moves no structure. */
    bool (*structure_moved)(const ir_node *statement, ir_address *target, ir_address *source);
    /* Lists up to LIMIT variable subscripts of arrays with a known size. */
    unsigned (*subscripts_in)(const ir_node *statement, ir_subscript *subscripts, unsigned limit);
    /* The contents of a constant object or the initial ones of a private one, and the constant that
       a store writes.  An address reads as bytes that are not zero. */
    ir_bytes (*object_bytes)(ir_function *function, const ir_object *object);
    ir_bytes (*stored_bytes)(const ir_node *store);
    ir_constant_cache *constants;
    /* The pointer at OFFSET in a constant object, or null. */
    ir_node *(*pointer_in)(const ir_node *load, const ir_object *object, int64_t offset);
    unsigned (*wide_character_size)(void);
    /* TEXT, with the characters that matter to a format converted from the execution character set
       to the compiler's own. */
    const char *(*readable)(ir_function *function, const char *text);

    /* The statement behind a STATE_WRITTEN.  Null if it is only a clobber. */
    ir_node *(*writer_of)(memory_state state);
    /* Lists up to LIMIT calls of strlen and strnlen in STATE. */
    unsigned (*measures_in)(memory_state state, ir_node **calls, unsigned limit);
    /* Whether the callee's declaration lets it write through an argument. */
    bool (*may_write_through)(const ir_node *call, unsigned argument);
    /* Whether a pointer is declared to point at characters. */
    bool (*points_at_bytes)(const ir_node *pointer);
    /* Whether the pointer that a PHI, a store or a return passes on then points to const. */
    bool (*keeps_read_only)(const ir_node *statement);
    /* Lists the arguments, at most two, whose product is the size that CALL allocates.  Returns how
       many there are. */
    unsigned (*size_arguments)(const ir_node *call, unsigned *arguments);
    /* False unless the callee is declared to take a printf format.  FIRST is -1 for a va_list. */
    bool (*declared_format)(const ir_node *call, int *format, int *first);

    /* Visits the callee, with a null statement, if its body is available and has at most
       BLOCK_LIMIT blocks. */
    void (*visit_callee)(const ir_node *call, unsigned block_limit, ir_visitor visit, void *data);
    /* For a parameter, visits each call that passes it; for a load, each store to its variable.
       Visits nothing and returns false unless all are available and there are at most LIMIT. */
    bool (*visit_sources)(const ir_node *value, unsigned limit, ir_visitor visit, void *data);
    /* Visits up to LIMIT of the direct calls of the viewed function. */
    void (*visit_callers)(ir_function *function, unsigned limit, ir_visitor visit, void *data);
    /* Visits each function that names the variable OBJECT, with a null statement.  Visits nothing
       and returns false unless only those can reach it, and there are at most LIMIT. */
    bool (*visit_users)(const ir_object *object, unsigned limit, ir_visitor visit, void *data);
    /* Whether only the viewed function can name a static OBJECT. */
    bool (*is_own)(ir_function *function, const ir_object *object);
    /* Lists up to LIMIT calls that take NAME as an argument, and whose callee's body is
       available. */
    unsigned (*calls_given)(const ir_node *name, ir_node **calls, unsigned limit);
    /* The reference that LOAD reads through, and the one that is an argument of RESULT's call. */
    ir_reference (*reference_loaded)(const ir_node *load);
    ir_reference (*reference_passed)(ir_function *function, const ir_reference *result,
                                     unsigned argument);
};

#endif
