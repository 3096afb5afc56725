/* Path queries (cache/path.h), by renaming.

   Each definition that the path executes gets a node of its own, made when it is first needed, with
   its operands renamed likewise.  The view's own nodes stand for the values from before the path.
   So the path is straight-line SSA code, on which gori/ works as it does on any other. */
#include "cache/path.h"

#include "cache/engine.h"
#include "gori/chain.h"
#include "gori/gori.h"
#include "gori/relations/expand.h"
#include "gori/relations/signs.h"
#include "gori/sites.h"

/* Past these, a definition on the path is not looked into, and a range is not narrowed further. */
enum { MAX_RENAMED = 96, RENAME_DEPTH = 2 * CHAIN_DEPTH, MAX_NESTING = 2 * CHAIN_DEPTH };
/* The nesting up to which a value from before the path is recomputed from its operands. */
enum { RECOMPUTE_NESTING = 3 };

static const proof_budget path_budget = {.steps = 2, .depth = 2, .reach = 3};

/* A node that the path owns.  Spare ones are linked through the node's NEXT. */
typedef struct renamed {
    ir_node node;
    ir_node *operands[MAX_ARITY];
} renamed;

/* NAME, as the block that STEP enters defines it, is VALUE. */
typedef struct renaming {
    const ir_node *name;
    unsigned step;
    ir_node *value;
    bool is_owned;
} renaming;

/* The range of VALUE, given the first TESTS_SEEN tests on the path. */
typedef struct finding {
    const ir_node *value;
    range values;
    unsigned tests_seen;
} finding;

typedef struct undo {
    unsigned index;
    finding before;
} undo;

/* A branch on the path with its operands renamed, and the edge that the path takes from it. */
typedef struct test {
    renamed branch;
    ir_block block;
    ir_edge edge;
    /* What it says of one name depends on the ranges of others, which later tests may narrow. */
    bool has_several_inputs;
} test;

/* An edge of the path, and the sizes of the path's lists before it was added. */
typedef struct step {
    ir_edge *edge;
    /* The way out of the edge's target, if that has been decided. */
    const ir_edge *exit;
    unsigned renamings, findings, undos, tests;
} step;

struct path {
    range_query query;
    ranger *engine;
    arena *memory;
    unsigned length, test_count, nesting;
    /* Off during a proof too, as that asks for ranges, which must not start further proofs. */
    bool may_prove;
    VECTOR(renaming) renamings;
    VECTOR(finding) findings;
    VECTOR(undo) undos;
    ir_node *spare;
    site_list no_sites;
    step steps[MAX_PATH_EDGES];
    test *tests[MAX_PATH_EDGES];
};

static ir_point start_of(const path *self)
{
    return ir_along(self->steps[0].edge);
}

static bool is_from_before(const path *self, const ir_node *value)
{
    return value->id < self->engine->function->name_limit;
}

static ir_node *rename_value(path *self, ir_node *value, unsigned length, unsigned depth);

static void rename_operands(path *self, renamed *copy, const ir_node *node, unsigned length,
                            unsigned depth)
{
    copy->node = *node;
    copy->node.operands = copy->operands;
    copy->node.not_in_chain = 0;
    copy->node.operand_count = node->arity;
    for (unsigned i = 0; i < node->arity; i++)
        copy->operands[i] = rename_value(self, node->operands[i], length, depth);
}

static renamed *take_node(path *self)
{
    renamed *copy = (renamed *)self->spare;
    if (!copy)
        return arena_alloc(self->memory, sizeof *copy);
    self->spare = copy->node.next;
    return copy;
}

/* Records what NAME is where the path's first LENGTH edges end, which is in NAME's block. */
static ir_node *add_renaming(path *self, ir_node *name, unsigned length, unsigned depth)
{
    renaming made = {.name = name, .step = length - 1, .is_owned = true};
    bool may_open = depth && self->renamings.count < MAX_RENAMED;
    range known = ir_known(ir_definition(name));
    if (name->kind == IR_PHI) {
        ir_node *incoming = name->operands[ir_pred_index(self->steps[length - 1].edge)];
        /* An undefined argument, or an unknown one, gives no equivalence. */
        if (ir_is_number(incoming) || (may_open && ir_is_stable_name(incoming))) {
            made.value = rename_value(self, incoming, length - 1, depth - 1);
            made.is_owned = false;
        } else if (incoming->kind == IR_CONSTANT) {
            known = range_intersect(incoming->known, known);
        }
    }
    if (made.is_owned) {
        renamed *copy = take_node(self);
        if (name->kind == IR_OPERATION && may_open)
            rename_operands(self, copy, name, length, depth - 1);
        else
            copy->node = (ir_node){.op = name->op, .kind = IR_OPAQUE, .block = name->block};
        made.value = &copy->node;
        made.value->id = self->engine->function->name_limit + self->renamings.count;
        made.value->known = known;
        made.value->sites = &self->no_sites;
    }
    VECTOR_PUSH(self->memory, self->renamings, made);
    return made.value;
}

/* The node for VALUE where the path's first LENGTH edges end. */
static ir_node *rename_value(path *self, ir_node *value, unsigned length, unsigned depth)
{
    if (!ir_is_stable_name(value))
        return value;
    while (length && self->steps[length - 1].edge->to != value->block)
        length--;
    if (!length)
        return value;
    for (unsigned i = self->steps[length - 1].renamings; i < self->renamings.count; i++) {
        const renaming *known = &self->renamings.items[i];
        if (known->name == value && known->step == length - 1)
            return known->value;
    }
    return add_renaming(self, value, length, depth);
}

static const guard *guards_on_path(path *self, guard_store *store)
{
    guard *all = NULL;
    for (unsigned i = 0; i < self->test_count; i++) {
        test *t = self->tests[i];
        if (!t->has_several_inputs)
            continue;
        for (const guard *fact = guards_of_edge(store, &t->edge); fact; fact = fact->next) {
            guard *link = ARENA_COPY(self->memory, fact);
            link->next = all;
            all = link;
        }
    }
    return all;
}

static range narrowed(path *self, ir_node *value);

/* A and B are renamed. */
static truth compare(path *self, ir_node *a, relation asked, ir_node *b)
{
    relation possible = order_by_ranges(a, narrowed(self, a), b, narrowed(self, b));
    /* Against a constant, only a value that is computed from several others gains by a proof. */
    bool is_relation = (a->id && b->id) || a->kind == IR_OPERATION || b->kind == IR_OPERATION;
    if (is_relation && linear_takes(a->op.type) && !relation_is_decided(possible, asked) &&
        self->may_prove) {
        self->may_prove = false;
        linear difference;
        expand_difference(&self->query, &difference, a, b, start_of(self));
        if (!difference.invalid && difference.count != 1) {
            guard_store store = {.query = &self->query, .outer = &self->engine->guards};
            store.given = guards_on_path(self, &store);
            possible =
                signs_narrow(&store, &path_budget, &difference, start_of(self), possible, asked);
        }
        self->may_prove = true;
    }
    return truth_of(asked, possible);
}

static range compute(path *self, const ir_node *node)
{
    range operands[MAX_ARITY];
    query_operands(&self->query, node, start_of(self), operands);
    range result = define_fold(node, operands);
    relation asked = op_relation(node->op.code);
    if (!asked || range_is_decided(result))
        return result;
    truth holds = compare(self, node->operands[0], asked, node->operands[1]);
    return holds == TRUTH_UNKNOWN ? result : irange_constant(result->type, holds == TRUTH_TRUE);
}

/* Applies the new tests to a finding.  A recursive query for it gets the range found so far. */
static void update(path *self, unsigned index, ir_node *value)
{
    finding old = self->findings.items[index];
    self->findings.items[index].tests_seen = self->test_count;
    range values = old.values;
    bool recomputes = !is_from_before(self, value) || self->nesting < RECOMPUTE_NESTING;
    self->nesting++;
    if (recomputes && value->kind == IR_OPERATION && !range_is_decided(values))
        values = range_intersect(values, compute(self, value));
    for (unsigned i = 0; i < self->test_count && !range_is_decided(values); i++) {
        self->findings.items[index].values = values;
        if (i >= old.tests_seen || self->tests[i]->has_several_inputs)
            values = gori_on_edge(&self->query, &self->tests[i]->edge, value, values);
    }
    self->findings.items[index].values = values;
    self->nesting--;
}

/* The range of VALUE, which is renamed, by the whole path. */
static range narrowed(path *self, ir_node *value)
{
    if (!ir_is_stable_name(value))
        return ir_known(ir_definition(value));
    unsigned index = 0;
    while (index < self->findings.count && self->findings.items[index].value != value)
        index++;
    if (index == self->findings.count) {
        if (self->nesting == MAX_NESTING)
            return ir_known(ir_definition(value));
        finding first = {.value = value, .values = ir_known(ir_definition(value))};
        if (is_from_before(self, value))
            first.values = ranger_at(self->engine, value, start_of(self));
        VECTOR_PUSH(self->memory, self->findings, first);
        update(self, index, value);
    } else if (self->findings.items[index].tests_seen < self->test_count &&
               self->nesting < MAX_NESTING) {
        VECTOR_PUSH(self->memory, self->undos, (undo){index, self->findings.items[index]});
        update(self, index, value);
    }
    return self->findings.items[index].values;
}

/* A renamed value is the same all along the path, so the place does not matter. */
static range query_path(range_query *query, ir_node *value, ir_point point)
{
    (void)point;
    return narrowed((path *)query, value);
}

path *path_new(ranger *engine)
{
    arena *memory = ir_arena(engine->function);
    path *self = ARENA_NEW(memory, path, 1);
    self->query =
        (range_query){.at = query_path, .is_settled = query_is_never_settled, .is_path = true};
    self->engine = engine;
    self->memory = memory;
    self->may_prove = true;
    return self;
}

void path_skip_proofs(path *self)
{
    self->may_prove = false;
}

static void add_test(path *self, ir_edge *edge)
{
    if (!self->tests[self->test_count])
        self->tests[self->test_count] = ARENA_NEW(self->memory, test, 1);
    test *t = self->tests[self->test_count++];
    rename_operands(self, &t->branch, edge->from->branch, self->length, RENAME_DEPTH);
    t->block.is_read = true;
    t->block.branch = &t->branch.node;
    t->edge = (ir_edge){.from = &t->block, .kind = edge->kind};
    if (edge->kind == EDGE_IF_CASE)
        t->edge.case_values = ir_case_values(edge);
    t->has_several_inputs = chain_relates(&t->branch.node);
}

void path_extend(path *self, ir_edge *edge)
{
    self->steps[self->length] = (step){.edge = edge,
                                       .renamings = self->renamings.count,
                                       .findings = self->findings.count,
                                       .undos = self->undos.count,
                                       .tests = self->test_count};
    /* The ranger already knows the first edge's condition, and one that the path had decided adds
       nothing. */
    if (self->length && edge->from->branch && edge->kind != EDGE_IRREGULAR &&
        edge != self->steps[self->length - 1].exit)
        add_test(self, edge);
    self->length++;
}

void path_retract(path *self)
{
    const step *last = &self->steps[--self->length];
    while (self->undos.count > last->undos) {
        const undo *entry = &self->undos.items[--self->undos.count];
        self->findings.items[entry->index] = entry->before;
    }
    while (self->renamings.count > last->renamings) {
        const renaming *entry = &self->renamings.items[--self->renamings.count];
        if (entry->is_owned) {
            entry->value->next = self->spare;
            self->spare = entry->value;
        }
    }
    self->findings.count = last->findings;
    self->test_count = last->tests;
}

unsigned path_length(const path *self)
{
    return self->length;
}

ir_edge *path_edge(const path *self, unsigned index)
{
    return self->steps[index].edge;
}

static ir_node *at_end(path *self, ir_node *value)
{
    return rename_value(self, value, self->length, RENAME_DEPTH);
}

range path_range(path *self, ir_node *value)
{
    return narrowed(self, at_end(self, value));
}

truth path_holds(path *self, ir_node *a, relation asked, ir_node *b)
{
    a = at_end(self, a);
    return compare(self, a, asked, at_end(self, b));
}

path_verdict path_decide(path *self)
{
    step *last = &self->steps[self->length - 1];
    ir_block *block = last->edge->to;
    const ir_node *branch = block->branch;
    path_verdict verdict = {0};
    for (unsigned i = 0; i < branch->arity; i++) {
        verdict.operands[i] = path_range(self, branch->operands[i]);
        if (range_is_empty(verdict.operands[i]))
            return verdict;
    }
    if (branch->kind == IR_SWITCH) {
        last->exit = verdict.exit = ir_case_edge(block, verdict.operands[0]);
        return verdict;
    }
    relation asked = op_relation(branch->op.code);
    truth holds = path_holds(self, branch->operands[0], asked, branch->operands[1]);
    ir_edge_kind kind = holds == TRUTH_TRUE ? EDGE_IF_TRUE : EDGE_IF_FALSE;
    for (unsigned i = 0; holds != TRUTH_UNKNOWN && i < block->succ_count; i++)
        if (ir_succ(block, i)->kind == kind)
            last->exit = verdict.exit = ir_succ(block, i);
    return verdict;
}
