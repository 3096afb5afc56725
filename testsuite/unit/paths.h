/* Checks the path query and the threader against the runs that the interpreter made. */
#ifndef RANGER_PATHS_H
#define RANGER_PATHS_H

#include "testsuite/unit/claims.h"

/* How much there was to check, and how much of it said something. */
typedef struct path_tally {
    unsigned long paths, looping, ranges, narrowed, branches, decided, functions, threaded;
} path_tally;

/* Follows stretches of the runs with one path, which also strays from them and comes back. */
void paths_check_queries(subject *s, path_tally *totals);
/* Plans threads with a host whose profile is that of the runs, and replays the runs on the plan. */
void paths_check_threader(subject *s, path_tally *totals);

#endif
