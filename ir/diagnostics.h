/* What the warning passes need from their host: to emit diagnostics, and to name things in them. */
#ifndef RANGER_IR_DIAGNOSTICS_H
#define RANGER_IR_DIAGNOSTICS_H

#include "ir/ir.h"

typedef enum {
    WARN_ALLOCA,
    WARN_ALLOCA_SIZE,
    WARN_VLA_SIZE,
    WARN_RESTRICT,
    WARN_FORMAT_OVERFLOW,
    WARN_FORMAT_TRUNCATION,
} warning_option;

/* LENGTH bytes from START on, in the string that is a call's argument. */
typedef struct text_span {
    unsigned argument;
    size_t start, length;
} text_span;

typedef struct stack_allocation {
    bool is_array, is_in_loop;
    /* The maximum size that is passed to __builtin_alloca_with_align_and_max, or null. */
    ir_node *promised_size;
} stack_allocation;

/* Where a call stands in the source.  Copies of a call have the same site. */
typedef struct call_site {
    uint64_t own;
    /* If the call was inlined from a wrapper, as under _FORTIFY_SOURCE, the location of the call to
       the wrapper.  Otherwise the same as OWN. */
    uint64_t written;
    bool is_in_system_header;
} call_site;

/* A message quotes with %< and %>, and writes a percent sign as %%. */
typedef struct ir_reporter {
    /* False if the user has switched the warning off here.  SPAN may be null. */
    bool (*warn)(const ir_node *call, warning_option option, const text_span *span,
                 const char *message);
    void (*note)(const ir_node *call, const char *message);
    /* Ask for and set the suppression of OPTION's warnings at CALL. */
    bool (*is_silenced)(const ir_node *call, warning_option option);
    void (*silence)(const ir_node *call, warning_option option);
    call_site (*site_of)(const ir_node *call);

    /* The variable, member or element as the source spells it, or null. */
    const char *(*name_of)(const ir_node *value);
    /* The same for what STATEMENT assigns to. */
    const char *(*target_of)(const ir_node *statement);
    /* Null for a call through a pointer. */
    const char *(*callee_name)(const ir_node *call);
    /* 0 if the statement has no line. */
    unsigned (*line_of)(const ir_node *node);
    /* False unless CALL is alloca, or makes a variable-length array. */
    bool (*allocation_of)(const ir_node *call, stack_allocation *allocation);
} ir_reporter;

#endif
