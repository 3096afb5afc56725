/* One script (script.h) for each thing that the ranger is to work out. */
#ifndef RANGER_EXAMPLES_H
#define RANGER_EXAMPLES_H

#include "cache/ranger.h"

typedef struct example {
    const char *name;
    /* The least effort that must give the expected answers. */
    ranger_effort effort;
    const char *script;
} example;

extern const example examples[];
extern const unsigned example_count;

#endif
