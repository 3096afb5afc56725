#include "passes/report/graph.h"

#include "passes/report/capture.h"
#include "passes/report/dump.h"

/* Graphviz rejects a longer string without an escape in it, and nobody reads such a line. */
enum { LONGEST_LINE = 160 };

static void write_label(FILE *out, const char *text)
{
    fputs("label=\"", out);
    for (size_t column = 0; *text; text++, column++) {
        unsigned char letter = (unsigned char)*text;
        bool continues_character = (letter & 0xc0) == 0x80;
        if (letter == '\n' || (column >= LONGEST_LINE && !continues_character)) {
            fputs("\\l", out);
            column = 0;
        }
        if (letter == '"' || letter == '\\')
            fprintf(out, "\\%c", letter);
        else if (letter == '&')
            fputs("&amp;", out);
        else if (letter != '\n')
            fputc(letter < ' ' ? ' ' : letter, out);
    }
    fputc('"', out);
}

static void print_block(FILE *out, ranger *engine, const ir_block *block)
{
    fprintf(out, "BB%u%s\n", block->id, block->dead ? "  never reached" : "");
    for (ir_node *node = block->first; node; node = node->next) {
        if (node->kind == IR_ASSUME)
            continue;
        block->function->reader->print_statement(out, node);
        range values = node->id && !block->dead ? ranger_of(engine, node) : NULL;
        if (values && !range_is_varying(values)) {
            fputs("   // ", out);
            range_print(out, values);
        }
        fputc('\n', out);
    }
}

static void draw_block(const graph_sheet *sheet, ranger *engine, const ir_block *block)
{
    fprintf(sheet->out, "  f%u_b%u [", sheet->number, block->id);
    capture label;
    print_block(capture_begin(&label), engine, block);
    write_label(sheet->out, capture_end(&label, ir_arena(block->function)));
    fputs(block->dead ? " color=red fontcolor=gray40 fillcolor=mistyrose];\n" : "];\n", sheet->out);
}

static void draw_edge(const graph_sheet *sheet, ranger *engine, ir_edge *edge)
{
    fprintf(sheet->out, "  f%u_b%u -> f%u_b%u [", sheet->number, edge->from->id, sheet->number,
            edge->to->id);
    if (edge->from->branch && !edge->from->dead) {
        capture label;
        FILE *out = capture_begin(&label);
        fprintf(out, " (%s)%s\n", dump_edge_label(edge), edge->dead ? " never taken" : "");
        if (!edge->dead)
            dump_edge(out, engine, edge, " ");
        write_label(sheet->out, capture_end(&label, ir_arena(edge->from->function)));
    }
    fputs(edge->dead                     ? " color=red fontcolor=red style=dashed];\n"
          : edge->kind == EDGE_IRREGULAR ? " style=dotted];\n"
                                         : "];\n",
          sheet->out);
}

void graph_function(const graph_sheet *sheet, ir_function *function, ranger *engine)
{
    fprintf(sheet->out, "subgraph cluster_%u {\n  ", sheet->number);
    write_label(sheet->out, sheet->title);
    fputs(";\n  fontname=monospace; peripheries=0;\n"
          "  node [shape=box style=filled fillcolor=gray96 fontname=monospace fontsize=11];\n"
          "  edge [fontcolor=blue4 fontname=monospace fontsize=10];\n",
          sheet->out);
    /* The first is the entry, which has no statements. */
    for (unsigned i = 1; i < function->block_count; i++)
        draw_block(sheet, engine, function->ordered[i]);
    for (unsigned i = 1; i < function->block_count; i++)
        for (unsigned k = 0; k < function->ordered[i]->succ_count; k++)
            draw_edge(sheet, engine, ir_succ(function->ordered[i], k));
    fputs("}\n", sheet->out);
}
