/* Memory as the host shows it: a chain of states (GCC's virtual SSA names), what each statement
   does to a place, and the contents of initialised objects.  An access is an IR_LOAD or an
   IR_STORE, and a place is the bytes that it reads or writes. */
#ifndef RANGER_MEMORY_H
#define RANGER_MEMORY_H

#include "ir/sum.h"

enum { MAX_INDICES = 3 };

typedef enum {
    /* Reached through a pointer: nothing else in the ir_place is set. */
    OBJECT_UNKNOWN,
    /* Has no value until the function stores one. */
    OBJECT_LOCAL,
    /* Lives as long as the program. */
    OBJECT_STATIC,
    /* Always holds its initial value. */
    OBJECT_CONSTANT,
} object_kind;

/* Where an access goes in a named object. */
typedef struct ir_place {
    object_kind kind;
    /* Tells objects apart for the whole compilation. */
    unsigned object;
    /* The slot (ir/program.h) that the place belongs to, or 0. */
    uint64_t slot;
    /* Whether the fields below are set, and initial_value may be called. */
    bool has_contents;
    int64_t object_size, size;
    /* In bytes: a constant, and up to MAX_INDICES indices times their strides, outermost first. */
    ir_sum offset;
    /* For the host's own use. */
    void *contents;
} ir_place;

/* The SIZE bytes at OFFSET plus SUM past the start of OBJECT, modulo the size of memory. */
typedef struct access_address {
    /* As in ir_place; 0 if the sum has a pointer instead. */
    unsigned object;
    uint64_t offset;
    int64_t size;
    /* Of distinct stable names, without a constant. */
    ir_sum sum;
} access_address;

typedef enum {
    /* The function's entry. */
    STATE_INITIAL,
    /* Just after a statement that may write. */
    STATE_WRITTEN,
    /* A virtual PHI: at the start of BLOCK, which has a state on each incoming edge. */
    STATE_JOINED,
} memory_state_kind;

typedef struct memory_state {
    memory_state_kind kind;
    ir_block *block;
    void *handle;
} memory_state;

/* What the statement that defines a state does to a place. */
typedef enum {
    WRITE_ELSEWHERE,
    /* Stores a value over exactly the place, if the names in both addresses have not changed. */
    WRITE_EXACT,
    /* Either stores a value over exactly the place or misses it, whatever those names hold. */
    WRITE_MAYBE,
    /* Sets a whole named object: every element to the write's node, or if that is null, as
       contents_written says. */
    WRITE_ALL,
    /* Ends the object's life. */
    WRITE_END,
    /* A call that returns normally, and writes no result to memory. */
    WRITE_BY_CALL,
    WRITE_UNKNOWN,
} write_kind;

typedef struct memory_write {
    write_kind kind;
    /* The stored value, of the access's precision; or the call. */
    ir_node *node;
} memory_write;

/* A place that lies OFFSET bytes past where a function's pointer parameter points. */
typedef struct pointee {
    unsigned argument;
    int64_t offset;
} pointee;

struct ir_memory_reader {
    /* False if the access is volatile, atomic or otherwise special. */
    bool (*place_of)(const ir_node *access, ir_place *place);
    /* The initial value, in the access's type, at OFFSET into the place's object; or null. */
    range (*initial_value)(const ir_node *access, const ir_place *place, int64_t offset);

    /* The state just before a load or a return. */
    memory_state (*state_before)(const ir_node *node);
    /* The state before a written one (EDGE is 0), or on one incoming edge of a joined one. */
    memory_state (*previous_state)(memory_state state, unsigned edge);
    memory_write (*write_of)(memory_state state, const ir_node *access);
    /* Lists up to LIMIT loads that read the access's place in STATE; any place, if ACCESS is null.
     */
    unsigned (*loads_in)(memory_state state, const ir_node *access, ir_node **loads,
                         unsigned limit);
    /* Whether every name in the access's address is defined before BLOCK is entered. */
    bool (*address_is_fixed)(const ir_node *access, const ir_block *block);
    /* For a WRITE_ALL without a node: sets PLACE as if the object started out with those values. */
    void (*contents_written)(memory_state state, const ir_node *access, ir_place *place);
    /* Whether the access goes through a parameter, and if so whether that is `restrict`. */
    bool (*through_parameter)(const ir_node *access, pointee *place, bool *is_restricted);
    /* Whether the access goes to that PLACE of CALL. */
    bool (*is_pointee)(const ir_node *access, const ir_node *call, pointee place);
    /* False if the access is special, or its address has no such form. */
    bool (*address_of)(const ir_node *access, access_address *address);
    /* The store that defines a written STATE; null if another kind of statement does. */
    const ir_node *(*store_of)(memory_state state);
};

/* A walk back over the statements that may write before a node, as far as the nearest join or the
   entry. */
typedef struct write_walk {
    const struct ir_memory_reader *memory;
    memory_state state;
    unsigned writes_left;
} write_walk;

static inline write_walk writes_before(const ir_node *node, unsigned limit)
{
    const struct ir_memory_reader *memory = node->block->function->memory;
    write_walk walk = {memory, memory->state_before(node), limit};
    return walk;
}

static inline bool walk_is_at_write(const write_walk *walk)
{
    return walk->writes_left && walk->state.kind == STATE_WRITTEN;
}

static inline void walk_past_write(write_walk *walk)
{
    walk->writes_left--;
    walk->state = walk->memory->previous_state(walk->state, 0);
}

#define FOR_EACH_WRITE_BEFORE(walk, node, limit)                                                   \
    for (write_walk walk = writes_before(node, limit); walk_is_at_write(&(walk));                  \
         walk_past_write(&(walk)))

#endif
