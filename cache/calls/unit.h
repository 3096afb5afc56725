/* What is known across the functions of one compilation.  A zeroed store is empty. */
#ifndef RANGER_UNIT_H
#define RANGER_UNIT_H

#include "gori/relations/summary.h"
#include "ir/map.h"

/* See ir/program.h. */
typedef struct slot {
    /* Null while no value has been seen to go in. */
    range values;
    /* While the slots are being solved: the functions that have read VALUES since it last grew. */
    VECTOR(unsigned) readers;
    unsigned growths;
    /* Set once VALUES has been widened: what it was before, and the next widening's thresholds. */
    range before_widening;
    VECTOR(num) thresholds;
    bool is_unknown;
} slot;

typedef struct unit_facts {
    range_pool pool;
    /* Each by slot number. */
    map slots, summaries;
    /* Runs of constant tables that have been read, by object. */
    map tables;
    /* While the slots are being solved: 1 plus the index of the function being analysed. */
    unsigned reader;
    /* The slots were solved by another process, which has added what their variables start with. */
    bool slots_hold_initial_values;
} unit_facts;

/* The values in a slot, as a range of TYPE. */
range unit_slot_values(unit_facts *unit, uint64_t number, const range_type *type);
/* Once the slots are solved: the values in one, or null if nothing is known of them. */
range unit_solved_slot(const unit_facts *unit, uint64_t number);
/* VALUES are from the unit's own pool. */
void unit_set_slot(unit_facts *unit, uint64_t number, range values);
/* Sets COPY to a summary that outlives the function that SUMMARY was found in. */
void summary_copy(range_pool *pool, const call_summary *summary, call_summary *copy);
/* Replaces the summary of the function whose result has this slot. */
void unit_set_summary(unit_facts *unit, uint64_t number, const call_summary *summary);
/* VALUES, from any pool, as a range of TYPE; varying unless the two types are alike. */
range unit_import(range values, const range_type *type);
/* The same for an argument, which may be passed in a wider type than its parameter has. */
range unit_import_converted(range values, const range_type *type);

#endif
