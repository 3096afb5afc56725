/* Hands the slots and summaries of the whole program to the processes that compile its partitions,
   in notes (notes.h) on the functions and variables that they are about. */
#ifndef RANGER_PLUGIN_PROGRAM_PARTITIONS_H
#define RANGER_PLUGIN_PROGRAM_PARTITIONS_H

#include "plugin/program/finder.h"

/* Moves FACTS, which have been solved from FINDER's sources, into notes.  Leaves FACTS empty. */
void export_facts(unit_facts *facts, const source_finder &finder);
/* Adds to FACTS what the notes say, as far as the current function needs it. */
void import_facts(unit_facts *facts);

#endif
