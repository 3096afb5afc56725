/* RVRP: folds branches, switches and statements by their ranges, and publishes the ranges. */
#ifndef RANGER_RVRP_H
#define RANGER_RVRP_H

#include "passes/pass.h"

void rvrp_run(const pass_context *pass);

#endif
