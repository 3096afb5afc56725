/* Prints exits and guards in the dump, where an iteration is called a round. */
#include "passes/loops/plan.h"

static void print_form(FILE *out, const version_scope *scope, const poly *p);

static void print_variable(FILE *out, const version_scope *scope, const variable *v)
{
    if (v->kind == VARIABLE_NAME) {
        scope->loop->header->function->reader->print_value(out, v->name);
    } else if (v->kind == VARIABLE_ITERATION) {
        fprintf(out, "round%u", v->loop->header->id);
    } else {
        fprintf(out, "%s(", v->code == OP_CONVERT ? "wrap" : op_name(v->code));
        print_form(out, scope, v->left);
        fputs(", ", out);
        print_form(out, scope, v->right);
        fputc(')', out);
    }
}

static void print_term(FILE *out, const version_scope *scope, const monomial *term, bool is_first)
{
    num size = term->factor < 0 ? -term->factor : term->factor;
    bool shows_factor = size != 1 || !term->degree;
    fputs(term->factor < 0 ? (is_first ? "-" : " - ") : (is_first ? "" : " + "), out);
    if (shows_factor)
        num_print(out, size);
    for (unsigned i = 0; i < term->degree; i++) {
        fputs(i || shows_factor ? " * " : "", out);
        print_variable(out, scope, term->variables[i]);
    }
}

static void print_form(FILE *out, const version_scope *scope, const poly *p)
{
    if (!p) {
        fputc('?', out);
        return;
    }
    for (unsigned i = 0; i < p->count; i++)
        print_term(out, scope, &p->terms[i], !i);
    if (p->constant || !p->count)
        print_term(out, scope, &(monomial){.factor = p->constant}, !p->count);
}

static void print_count(FILE *out, version_scope *scope, const loop_exit *exit)
{
    bool is_unit = poly_is(exit->stride, 1);
    fputs(is_unit ? "computable, taken in round " : "computable, taken in round (", out);
    print_form(out, scope, poly_add(exit->room, exit->stride, 1));
    if (!is_unit) {
        fputs(") / (", out);
        print_form(out, scope, exit->stride);
        fputc(')', out);
    }
    const char *lead = " if ";
    for (unsigned i = 0; i < exit->assumption_count; i++) {
        if (form_is_nonnegative(scope, exit->assumptions[i], ir_along(scope->loop->entry)))
            continue;
        fputs(lead, out);
        print_form(out, scope, exit->assumptions[i]);
        fputs(" >= 0", out);
        lead = " and ";
    }
}

void dump_exits(FILE *out, version_scope *scope)
{
    const exit_list *exits = exits_of(scope, scope->loop);
    for (const loop_exit *exit = exits->items; exit < exits->items + exits->count; exit++) {
        fprintf(out, "      Exit %u->%u: ", exit->leaving->from->id, exit->leaving->to->id);
        if (exit->kind == EXIT_COMPUTABLE)
            print_count(out, scope, exit);
        else
            fputs(exit->kind == EXIT_INVARIANT ? "invariant" : "data-dependent", out);
        fputc('\n', out);
    }
}

void dump_conditions(FILE *out, const version_scope *scope)
{
    for (unsigned i = 0; i < scope->conditions.count; i++) {
        const condition *item = &scope->conditions.items[i];
        if (item->kind == CONDITION_PEEL || item->kind == CONDITION_IMPLIED)
            continue;
        fputs(item->name ? "      Guard computes " : "      Guard needs ", out);
        if (item->name)
            scope->loop->header->function->reader->print_statement(out, item->name->name);
        else
            print_form(out, scope, item->form);
        fputs(item->name ? "\n" : item->kind == CONDITION_NONZERO ? " != 0\n" : " >= 0\n", out);
    }
}
