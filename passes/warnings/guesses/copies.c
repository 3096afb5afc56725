#include "passes/warnings/guesses/copies.h"

#include "ir/program.h"

typedef struct copy_function {
    const char *name;
    copy_kind kind;
    /* A letter for each argument: pointer or integer. */
    const char *arguments;
} copy_function;

static const copy_function functions[] = {
    {"memcpy", COPY_BYTES, "ppi"},   {"mempcpy", COPY_BYTES, "ppi"},
    {"memmove", COPY_MOVE, "ppi"},   {"memset", COPY_FILL, "pii"},
    {"strcpy", COPY_STRING, "pp"},   {"stpcpy", COPY_STRING, "pp"},
    {"strncpy", COPY_PADDED, "ppi"}, {"stpncpy", COPY_PADDED, "ppi"},
    {"strcat", COPY_APPEND, "pp"},   {"strncat", COPY_APPEND_SOME, "ppi"},
    {"strftime", COPY_TIME, "pip"},  {"fgets", COPY_LINE, "pi"},
};

static bool has_arguments(const ir_node *call, const char *kinds)
{
    for (unsigned i = 0; kinds[i]; i++)
        if (i >= call->arity || !call->operands[i] ||
            call->operands[i]->op.type->kind != (kinds[i] == 'p' ? TYPE_POINTER : TYPE_INTEGER))
            return false;
    return true;
}

copy_kind copy_kind_of(const ir_node *call)
{
    const char *name = call->block->function->calls->callee_of(call).library_name;
    if (!name)
        return COPY_NONE;
    name += strspn(name, "_");
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        size_t length = strlen(functions[i].name);
        if (strncmp(name, functions[i].name, length) == 0 &&
            (!name[length] || strcmp(name + length, "_chk") == 0))
            return has_arguments(call, functions[i].arguments) ? functions[i].kind : COPY_NONE;
    }
    return COPY_NONE;
}
