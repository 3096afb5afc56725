/* Finds the expression around a place in the source, and its operands, as the user wrote them.  It
   knows no types or macros, so a caller checks that the form is the one that it expects. */
#ifndef RANGER_REPORT_EXPRESSION_H
#define RANGER_REPORT_EXPRESSION_H

#include "passes/report/tokens.h"

typedef enum {
    EXPRESSION_NONE,
    /* LEFT SYMBOL RIGHT, which may be an assignment. */
    EXPRESSION_BINARY,
    /* SYMBOL before or after LEFT. */
    EXPRESSION_UNARY,
    /* LEFT[RIGHT] */
    EXPRESSION_SUBSCRIPT,
    /* LEFT SYMBOL(RIGHT), where LEFT is empty or ends in `.`, `->` or `::`. */
    EXPRESSION_CALL,
    /* A variable, a member or a macro without arguments. */
    EXPRESSION_NAME,
} expression_form;

/* Texts that the form lacks are null.  Each is one line. */
typedef struct expression {
    expression_form form;
    const char *whole, *symbol, *left, *right;
    /* The operand would need parentheses behind a cast. */
    bool is_left_compound, is_right_compound;
    /* It stands in the definition of a macro, so its names may be the macro's parameters. */
    bool is_in_macro;
} expression;

/* PLACE is where GCC would put its caret: on an operator, a bracket or a name. */
expression expression_at(source_files *files, arena *memory, source_place place);
/* The one argument of the call or subscript at PLACE whose operator is among SYMBOLS, which have a
   space on both sides; or the value that is assigned there.  GCC gives an argument the place of its
   call, and may give a value that of its assignment. */
expression expression_in_arguments(source_files *files, arena *memory, source_place place,
                                   const char *symbols);
/* The subscript in the statement at PLACE, if it has exactly one.  In a template, GCC may place a
   subscript at the operator around it. */
expression expression_only_subscript(source_files *files, arena *memory, source_place place);

#endif
