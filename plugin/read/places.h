/* Where a memory access goes, and an object's initial contents. */
#ifndef RANGER_PLACES_H
#define RANGER_PLACES_H

#include "plugin/read/view.h"

/* What a load reads or a store writes. */
tree reference_of(const ir_node *access);
bool is_plain_access(gimple *statement, tree ref);
/* The base of REF, if it is covered by the `restrict` of an inlined function; or null.  That holds
   within one call of the function, and so not across iterations of a loop around the call. */
tree inlined_restrict_base(tree ref);

/* Slots, as ir/program.h means them. */
uint64_t slot_of_decl(tree decl);
/* 0 unless REF names a scalar member of a variable by arrays and structures alone. */
uint64_t slot_of_reference(tree ref);

/* Describes where ACCESS lies in OBJECT, which holds the constant CONTENTS, or zeros for null. */
void set_contents(const ir_node *access, ir_place *place, tree object, tree contents);

/* The value of TYPE in the SIZE bytes at OFFSET into CONTENTS.  Null if it is not found quickly. */
tree constant_at(tree type, tree contents, HOST_WIDE_INT offset, HOST_WIDE_INT size);

/* For ir_memory_reader. */
bool place_of(const ir_node *access, ir_place *place);
range initial_value(const ir_node *access, const ir_place *place, int64_t offset);

extern const ir_memory_reader gimple_memory_reader;

#endif
