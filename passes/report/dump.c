#include "passes/report/dump.h"

#include "gori/chain.h"
#include "passes/claims.h"

typedef struct dumper {
    FILE *out;
    ranger *engine;
    const ir_reader *reader;
} dumper;

void dump_range(FILE *out, const ir_node *value, range values)
{
    range_print(out, values);
    fputc(' ', out);
    value->block->function->reader->print_type(out, value);
    fputc('\n', out);
}

void dump_name_and_range(FILE *out, const ir_node *name, const char *separator, range values)
{
    if (!name->block) {
        fprintf(out, "constant%s", separator);
        range_print(out, values);
        fputc('\n', out);
        return;
    }
    name->block->function->reader->print_value(out, name);
    fputs(separator, out);
    dump_range(out, name, values);
}

/* Prints HEADING if it has not been printed yet. */
static void dump_entry(const dumper *d, const char **heading, const ir_node *name,
                       const char *separator, range values)
{
    if (range_is_varying(values))
        return;
    fprintf(d->out, "%s     ", *heading);
    *heading = "";
    dump_name_and_range(d->out, name, separator, values);
}

static void dump_ranges_on_entry(const dumper *d, ir_block *block)
{
    const char *heading = "   Ranges on Entry :\n";
    map listed = {0};
    for (const ir_node *node = block->first; node; node = node->next) {
        for (unsigned i = 0; node->kind != IR_PHI && i < node->operand_count; i++) {
            ir_node *name = node->operands[i];
            if (!name || !name->id || name->block == block || map_get(&listed, name->id))
                continue;
            map_add(&listed, ir_arena(block->function), name->id, name);
            dump_entry(d, &heading, name, " : ", ranger_at(d->engine, name, ir_start(block)));
        }
    }
}

static void dump_relation(const dumper *d, const ir_node *a, relation order, const ir_node *b)
{
    static const char *const signs[] = {
        [REL_NONE] = "unreachable",
        [REL_LT] = "<",
        [REL_EQ] = "==",
        [REL_LE] = "<=",
        [REL_GT] = ">",
        [REL_NE] = "!=",
        [REL_GE] = ">=",
    };
    d->reader->print_value(d->out, a);
    fprintf(d->out, " %s ", signs[order]);
    d->reader->print_value(d->out, b);
    fputc('\n', d->out);
}

static void dump_statements(const dumper *d, const ir_block *block)
{
    for (ir_node *node = block->first; node; node = node->next) {
        if (node->kind == IR_ASSUME)
            continue;
        relation order = claimed_order(d->engine, node, ir_before(node));
        if (order != REL_ORDERED) {
            fputs("     Relation : ", d->out);
            dump_relation(d, node->operands[0], order, node->operands[1]);
        }
        fputs("  ", d->out);
        d->reader->print_statement(d->out, node);
        fputc('\n', d->out);
    }
}

static void dump_ranges_defined(const dumper *d, const ir_block *block)
{
    const char *heading = "     -- Ranges Defined -- :\n";
    for (ir_node *node = block->first; node; node = node->next)
        if (node->id)
            dump_entry(d, &heading, node, "  : ", ranger_of(d->engine, node));
}

const char *dump_edge_label(const ir_edge *edge)
{
    return edge->kind == EDGE_IF_TRUE ? "T" : edge->kind == EDGE_IF_FALSE ? "F" : "S";
}

void dump_edge(FILE *out, ranger *engine, ir_edge *edge, const char *lead)
{
    const dumper d = {.out = out, .engine = engine, .reader = edge->from->function->reader};
    ir_node *branch = edge->from->branch;
    name_list chain;
    chain_of_test(branch, &chain);
    for (unsigned k = 0; k < chain.count; k++) {
        range values = ranger_at(engine, chain.names[k], ir_along(edge));
        if (range_is_varying(values))
            continue;
        fputs(lead, out);
        dump_name_and_range(out, chain.names[k], "   ", values);
    }
    relation order = claimed_order(engine, branch, ir_along(edge));
    if (order != REL_ORDERED) {
        fputs(lead, out);
        dump_relation(&d, branch->operands[0], order, branch->operands[1]);
    }
}

static void dump_edges(const dumper *d, ir_block *block)
{
    for (unsigned i = 0; block->branch && i < block->succ_count; i++) {
        ir_edge *edge = ir_succ(block, i);
        char lead[sizeof "     4294967295->4294967295  (T) "];
        snprintf(lead, sizeof lead, "     %u->%u  (%s) ", block->id, edge->to->id,
                 dump_edge_label(edge));
        dump_edge(d->out, d->engine, edge, lead);
    }
}

void dump_function(FILE *out, ir_function *function, ranger *engine)
{
    dumper d = {.out = out, .engine = engine, .reader = function->reader};
    for (unsigned id = 0; id < function->block_limit; id++) {
        ir_block *block = map_get(&function->blocks, id);
        if (!block || !block->first)
            continue;
        fprintf(out, "\n========= BB%u =========\n", id);
        if (block->dead) {
            fputs("   Never reached\n", out);
            continue;
        }
        dump_ranges_on_entry(&d, block);
        dump_statements(&d, block);
        dump_ranges_defined(&d, block);
        dump_edges(&d, block);
    }
    fputc('\n', out);
}
