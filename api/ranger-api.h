/* Ranger's interface for other GCC plugins.  It is C, needs no GCC header and no library, and does
   not depend on the order in which GCC loads its plugins. */
#ifndef RANGER_API_H
#define RANGER_API_H

#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* GCC's own; `tree` and `edge` are pointers to the last two. */
struct gimple;
union tree_node;
struct edge_def;

/* What has been worked out about one function.

   It goes stale when the pass that opened it ends, or when the function changes.  A question then
   gets RANGER_STALE if the pass or the function is another one, or if blocks, edges or SSA names
   have been added or removed.  A statement that is changed in place goes unnoticed: ask first, and
   edit afterwards. */
typedef struct ranger_handle ranger_handle;

typedef enum {
    RANGER_OK,
    /* The value's type is not an integer, a pointer or binary floating point. */
    RANGER_UNTRACKED,
    /* The handle has to be closed, and another opened. */
    RANGER_STALE,
    /* The question makes no sense: there is no current function in SSA form, the place is not in
       it, a value is not defined on every way there, or the operands' types differ. */
    RANGER_INVALID
} ranger_status;

enum { RANGER_MAX_PARTS = 16, RANGER_MAX_PATH = 24 };

/* A superset of the values.  Its trees are constants, which last until the pass ends. */
typedef struct ranger_values {
    /* The place is never reached; or nothing is known. */
    bool is_empty, is_varying;
    /* Integers and pointers: ascending intervals in the value's type, the bits that are known to be
       set, and those that are not known. */
    unsigned part_count;
    struct {
        union tree_node *low, *high;
    } parts[RANGER_MAX_PARTS];
    union tree_node *set_bits, *unknown_bits;
    /* Floating point: bounds that are rounded outwards.  LEAST > MOST if there is only NaN. */
    double least, most;
    bool may_be_nan;
} ranger_values;

typedef enum { RANGER_NEVER, RANGER_ALWAYS, RANGER_UNDECIDED } ranger_truth;

/* Where a question is asked.  The functions below make one. */
typedef struct ranger_place {
    struct gimple *statement;
    struct edge_def *edge;
    struct edge_def *const *path;
    unsigned path_length;
} ranger_place;

/* Wherever the value is defined.  Not for comparisons. */
static inline ranger_place ranger_anywhere(void)
{
    ranger_place place = {NULL, NULL, NULL, 0};
    return place;
}

/* Just before STATEMENT.  For a PHI, after the PHIs of its block. */
static inline ranger_place ranger_before(struct gimple *statement)
{
    ranger_place place = {statement, NULL, NULL, 0};
    return place;
}

static inline ranger_place ranger_on_edge(struct edge_def *edge)
{
    ranger_place place = {NULL, edge, NULL, 0};
    return place;
}

/* At the end of the last edge's target, when from 1 to RANGER_MAX_PATH EDGES have just been taken
   one after another. */
static inline ranger_place ranger_after_path(struct edge_def *const *edges, unsigned count)
{
    ranger_place place = {NULL, NULL, edges, count};
    return place;
}

/* A value is an SSA name or a constant.  A null handle asks once, and keeps nothing.  Whatever the
   status, the answer is set: unless that is RANGER_OK, to say that nothing is known. */
typedef struct ranger_api {
    /* For the current function; null unless that is in SSA form. */
    ranger_handle *(*open)(void);
    /* Takes a stale or a null handle too. */
    void (*close)(ranger_handle *handle);
    ranger_status (*range)(ranger_handle *handle, union tree_node *value, ranger_place place,
                           ranger_values *answer);
    /* COMPARISON is a tree code, such as LT_EXPR. */
    ranger_status (*holds)(ranger_handle *handle, union tree_node *a, int comparison,
                           union tree_node *b, ranger_place place, ranger_truth *answer);
} ranger_api;

/* Null if Ranger is not loaded.  Call it from a pass or a callback, not from plugin_init, which may
   run before GCC has loaded Ranger. */
static inline const ranger_api *ranger_api_find(void)
{
    void *compiler = dlopen(NULL, RTLD_NOW);
    return compiler ? (const ranger_api *)dlsym(compiler, "ranger_api_1") : NULL;
}

#ifdef __cplusplus
}
#endif

#endif
