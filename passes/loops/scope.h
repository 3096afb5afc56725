/* What the parts of ranger-loops share.  passes/loops/loops.h has an overview.

   A scope is the loop being analysed, with its inner loops and the conditions found so far for its
   guard.  A value is "fixed" if it is invariant in the whole scope and the guard can compute it.  A
   "form" is a polynomial over variables; to "expand" one is to replace variables by their
   definitions.

   Every claim is about the original loop, and is proved by induction over its execution: if no
   guarded check has failed and no hoisted load has changed so far, neither happens next. */
#ifndef RANGER_SCOPE_H
#define RANGER_SCOPE_H

#include "ir/loop.h"
#include "passes/checks/removal.h"
#include "passes/checks/requirements.h"
#include "passes/loops/poly.h"
#include "passes/pass.h"

/* A precision so wide that values congruent in it are equal. */
enum { EXACTLY = 128 };
/* The longest chain of definitions that is followed from one name. */
enum { MAX_NESTING = 24 };
/* A goal with a constant this large is taken to be about overflow, not about an array's size. */
enum { LOOSE_LIMIT = 1 << 30 };

/* Larger loops are not looked at. */
enum { MAX_LOOP_BLOCKS = 96 };
/* The steps of all searches in one function. */
enum { LOOP_EFFORT = 40000 };

/* One run of the pass. */
typedef struct loop_pass {
    const pass_context *pass;
    const ir_loop_host *host;
    ranger *engine;
    arena *memory;
    ir_check_list all_checks;
    /* The innermost listed loop of each block, the check of each node in a loop, and the checks of
       each loop. */
    map loops, checks, loop_checks;
    /* The branches and checks that earlier plans remove, and the loads that they hoist. */
    map removed;
    /* What each check needs that the ranger cannot prove. */
    map requirements;
    /* The names known not to depend on an uninitialised variable. */
    map surely_set;
    /* The steps that are left for all searches, and the instructions that may still be copied. */
    long effort;
    unsigned growth;
} loop_pass;

typedef enum {
    VARIABLE_NAME,
    /* A loop's iteration number: how often it has taken its latch since it was entered. */
    VARIABLE_ITERATION,
    /* An operation on fixed polynomials, which only the guard computes. */
    VARIABLE_DERIVED,
} variable_kind;

/* What a name is congruent to, modulo the size of its type. */
typedef struct definition {
    const poly *form;
    bool is_made;
    /* Whether FORM never lies below the type, and never above it; 0 until that is asked. */
    signed char stays_within[2];
} definition;

struct variable {
    unsigned number;
    variable_kind kind;
    /* It is invariant in the whole scope, and the guard can compute it. */
    bool is_fixed;
    /* It changes only when control passes the statement of rank ANCHOR_RANK, so a higher rank means
       a deeper loop or a later statement.  PLACE is the rank of its own definition, or 0 outside
       the scope, and breaks ties. */
    uint64_t anchor_rank, place;
    /* For a fixed variable these hold in the guard; for any other, everywhere. */
    interval values;

    ir_node *name;
    definition definition;
    bool is_in_induction;
    /* For a fixed name of the loop: the guard's copy, and the stores that might change a load. */
    ir_node *copy;
    ir_stores overwriters;
    /* The loop is sure to compute it, so the guard may rely on its being defined. */
    bool is_reached;

    const ir_loop *loop;

    /* OP_MIN, OP_DIV, OP_SHR, OP_MOD, or OP_CONVERT for LEFT modulo 2 to the power RIGHT. */
    opcode code;
    const poly *left, *right;
};

typedef enum {
    /* The guard tests FORM. */
    CONDITION_NONNEGATIVE,
    CONDITION_NONZERO,
    /* The guard computes NAME, a fixed name of the loop. */
    CONDITION_DEFINITION,
    /* The first iteration must be peeled: it shows that a load in the guard cannot fault. */
    CONDITION_PEEL,
    /* A test that the guard leaves out, as another one implies it. */
    CONDITION_IMPLIED,
} condition_kind;

typedef struct condition {
    condition_kind kind;
    /* Each is null unless KIND speaks of it. */
    variable *name;
    const poly *form;
} condition;

static inline condition condition_of_test(const poly *form, bool is_nonzero)
{
    return (condition){is_nonzero ? CONDITION_NONZERO : CONDITION_NONNEGATIVE, .form = form};
}

/* Which loads may count as fixed although a store may alias them.  The guard then tests that the
   addresses differ. */
typedef enum { TRUST_NONE, TRUST_SIZES, TRUST_ELEMENTS } load_trust;

typedef struct version_scope {
    loop_pass *owner;
    arena *memory;
    const ir_loop *loop;
    map variables, iterations, exits, facts;
    unsigned variable_count;
    /* The fixed variables that the guard would have to compute. */
    VECTOR(variable *) computed;
    /* The loads of the loop that are taken to be fixed, and those that must not be. */
    VECTOR(ir_node *) loads;
    const map *unfixed;
    load_trust trust;
    bool wants_more_trust, has_overwriters, may_peel;
    /* The guard tests that the first iteration passes a check, where it might have peeled it. */
    bool spares_peeling;
    /* Two arrays that one item of data indexes may be taken to be equally long, so that the check
       of the first covers the second. */
    bool may_compare_sizes;

    /* In the guard's order.  To take back an attempt, restore the count. */
    VECTOR(condition) conditions;
    /* The checks that cannot fail once the guard has passed, and the one being tried now. */
    map guarded;
    const ir_node *candidate;
    unsigned steps_left, depth, nesting;
    /* An estimate of the instructions in the guard. */
    unsigned cost;
} version_scope;

/* setup.c */

loop_pass loop_pass_open(const pass_context *pass, const ir_loop_host *host,
                         const ir_loop_list *loops);
/* With those of inner loops, each after the checks that dominate it. */
const check_refs *checks_in(const loop_pass *owner, const ir_loop *loop);
/* Records that a plan removes the check, branch or load NODE. */
void mark_removed(loop_pass *owner, const ir_node *node);
void mark_all_removed(loop_pass *owner, const check_refs *checks);

/* variables.c */

version_scope scope_of(loop_pass *owner, const ir_loop *loop);
/* Gives the next search a full budget of steps, if the pass has any left. */
void scope_renew_budget(version_scope *scope);
const ir_loop *loop_of(const loop_pass *owner, const ir_block *block);
bool loop_has(const loop_pass *owner, const ir_loop *loop, const ir_block *block);
/* Whether BLOCK ends in a branch that is no check, and has both successors in LOOP. */
bool block_is_fork(const loop_pass *owner, const ir_loop *loop, ir_block *block);
/* What an operation or a load is computed from.  False for anything else. */
bool name_inputs(const version_scope *scope, const ir_node *node, ir_inputs *inputs);
/* Null if VALUE is a number, or cannot be reasoned about.  Equal fixed names share a variable. */
variable *variable_of(version_scope *scope, ir_node *value);
variable *iteration_of(version_scope *scope, const ir_loop *loop);
interval variable_values(void *unused, variable *v);
/* A fixed polynomial for an operation on two; see variable::code. */
const poly *form_derived(version_scope *scope, opcode code, const poly *left, const poly *right);
/* Brings a derived variable's values up to date with those of its operands. */
void variable_narrow(version_scope *scope, variable *v);

/* forms.c */

const poly *form_of(version_scope *scope, ir_node *value);
const poly *form_of_linear(version_scope *scope, const linear *form);
/* Modulo the size of memory.  Sets *SIZE. */
const poly *form_of_address(version_scope *scope, const ir_node *access, int64_t *size);
bool form_is_fixed(const poly *p);
/* Whether P keeps its value while LOOP runs. */
bool form_is_invariant(version_scope *scope, const poly *p, const ir_loop *loop);
bool variable_is_later(const variable *a, const variable *b);
/* The variable that changes most often; null if P is fixed. */
variable *form_latest(const poly *p);
/* V as a form: an operation over its operands, or an induction variable as its start plus its step
   times the iteration number.  Null for anything else. */
const poly *definition_of(version_scope *scope, variable *v);
/* Whether V's definition never leaves its type, upwards if SIDE is positive or else downwards. */
bool definition_stays_within(version_scope *scope, variable *v, int side);
bool definition_is_exact(version_scope *scope, variable *v);
/* P modulo 2^PRECISION, with definitions in place of the variables that change in LOOP. */
const poly *form_expanded(version_scope *scope, const poly *p, unsigned precision,
                          const ir_loop *loop);
bool variable_is_set_at(const variable *v, ir_point point);
interval form_values(version_scope *scope, const poly *p, ir_point point);
/* Whether P >= 0 is proved at POINT, without a guard. */
bool form_is_nonnegative(version_scope *scope, const poly *p, ir_point point);

/* exits.c: when each exit is taken. */

typedef enum { EXIT_DATA_DEPENDENT, EXIT_INVARIANT, EXIT_COMPUTABLE } exit_kind;

enum { MAX_ASSUMPTIONS = 4 };

typedef struct loop_exit {
    exit_kind kind;
    ir_edge *leaving, *staying;
    /* A computable exit is tested in every iteration.  It is first taken in the least iteration I,
       from 0, for which STRIDE * I > ROOM, provided that no assumption is negative. */
    const poly *room, *stride;
    unsigned assumption_count;
    const poly *assumptions[MAX_ASSUMPTIONS];
    /* Set if an induction variable of TYPE is compared with an invariant LIMIT: its initial value
       modulo the type's size, its direction, and its relation to LIMIT while the loop continues. */
    const poly *start, *limit;
    const range_type *type;
    bool ascends;
    relation order;
} loop_exit;

typedef VECTOR(loop_exit) exit_list;

/* Each after those that dominate it. */
const exit_list *exits_of(version_scope *scope, const ir_loop *loop);
/* Whether the assumptions are proved without a guard. */
bool exit_is_certain(version_scope *scope, const ir_loop *loop, const loop_exit *exit);
/* Code for the iteration in which EXIT is taken, as an unsigned 64-bit number.  Null if that rests
   on an unproved assumption, or cannot be computed before the loop. */
const ir_expr *exit_iteration(version_scope *scope, const ir_loop *loop, const loop_exit *exit);

/* facts.c: the conditions of the branches that dominate a point. */

typedef struct loop_fact {
    const poly *form;
    bool is_nonzero;
    /* Null unless the branch is a check. */
    const ir_check *check;
    const struct loop_fact *next;
} loop_fact;

const ir_check *check_at(const loop_pass *owner, const ir_node *node);
/* Those within the scope, nearest first, without the tests of computable exits. */
const loop_fact *facts_at(version_scope *scope, ir_point point);
/* KNOWN's form with the variables later than V expanded; null if that does not bound V. */
const poly *fact_about(version_scope *scope, const loop_fact *known, const variable *v);

/* bounds.c and limits.c: from a goal for every iteration to conditions before the loop. */

/* Adds conditions under which P is never negative at POINT.  Adds none if it returns false. */
bool bounds_require(version_scope *scope, const poly *p, ir_point point);
bool bounds_require_exit(version_scope *scope, const ir_loop *loop, const loop_exit *exit);
/* A fixed lower bound of the address offset P at POINT, or null. */
const poly *bounds_least(version_scope *scope, const poly *p, ir_point point);

/* conditions.c: the conditions for removing checks and hoisting loads. */

bool node_is_removed(const version_scope *scope, const ir_node *node);
/* Whether NODE, unless it is a branch, can neither trap nor have an observable effect. */
bool node_is_silent(const version_scope *scope, const ir_node *node);
bool variable_is_computed(const version_scope *scope, const variable *v);
/* Whether NAME depends on no uninitialised variable.  GCC's range for such a name ignores the
   uninitialised case, so from a test in the guard it would draw false conclusions about the other
   operand. */
bool name_is_surely_set(loop_pass *owner, ir_node *name);
/* Makes the guard compute P's variables.  False if a load among them might fault. */
bool hoist_variables(version_scope *scope, const poly *p);
/* Inserts the definitions that the conditions from index FIRST on need.  If one cannot be hoisted,
   drops those conditions and returns false. */
bool conditions_commit(version_scope *scope, unsigned first);
typedef enum { GUARD_FOUND, GUARD_UNBOUNDED, GUARD_UNREADABLE } guard_result;

/* Adds conditions under which CHECK cannot fail.  OPEN lists its unproved requirements. */
guard_result conditions_for_check(version_scope *scope, const ir_check *check,
                                  const requirement_list *open);
/* Makes the guard load the sizes that a check compares with, where the host would not hoist them.
   OPEN lists the unproved requirements of a check that stays. */
void conditions_for_sizes(version_scope *scope, const requirement_list *open);
/* Adds the tests that no store overlaps a hoisted load.  Returns a load for which that fails, or
   null. */
ir_node *conditions_for_aliases(version_scope *scope);

/* The conditions describe the loop from iteration 0 on, so after a peeled iteration the guard must
   confirm that no store has changed a load.  Returns a load for which it could not, or null. */
ir_node *load_against_peeling(version_scope *scope);
/* Whether NODE runs exactly once in each whole iteration of the scope's loop. */
bool runs_once_each(const version_scope *scope, const ir_node *node);
/* Whether V is a load that needs to be confirmed in that way. */
bool may_change_while_peeled(version_scope *scope, const variable *v);

/* guard.c: code for the conditions. */

/* False if they cannot be computed.  It narrows the variables' values, so no search may follow. */
bool guard_write(version_scope *scope, loop_rewrite *plan);
/* Makes a guard that is written run after a peeled iteration; see load_against_peeling. */
void guard_delay(version_scope *scope, loop_rewrite *plan);
/* Makes a guard that is written fail early if the fixed P is below LEAST, unless that takes more
   loads. */
void guard_skip_below(version_scope *scope, loop_rewrite *plan, const poly *p, num least);
/* P, whose variables the guard has, modulo 2^64. */
const ir_expr *guard_value(version_scope *scope, const poly *p);
/* Adds the tests that keep P within 64 signed bits. */
bool guard_make_room(version_scope *scope, loop_rewrite *plan, const poly *p);

static inline bool opcode_is_arithmetic(opcode code)
{
    return code == OP_ADD || code == OP_SUB || code == OP_MUL || code == OP_SQUARE ||
           code == OP_NEGATE;
}

static inline bool node_divides(const ir_node *node)
{
    opcode code = node->op.code;
    return node->kind == IR_OPERATION && (code == OP_DIV || code == OP_EXACT_DIV || code == OP_MOD);
}

/* The operator that the guard uses for NODE.  The loop may never reach NODE, so an exact division
   may have a remainder there; it becomes whichever ordinary division is cheaper. */
static inline opcode opcode_in_guard(const ir_node *node)
{
    if (node->op.code != OP_EXACT_DIV)
        return node->op.code;
    const ir_node *divisor = node->operands[1];
    return ir_is_number(divisor) && num_popcount(irange_low(divisor->known)) == 1 ? OP_FLOOR_DIV
                                                                                  : OP_DIV;
}

static inline const poly *number(const version_scope *scope, num value)
{
    return poly_number(scope->memory, value);
}

static inline uint64_t node_key(const ir_node *node)
{
    return map_address(node);
}

static inline const range_type *word_type(const version_scope *scope, bool is_signed)
{
    return type_integer(&scope->loop->header->function->pool, LINEAR_PRECISION, is_signed);
}

#endif
