#include "testsuite/unit/script.h"

#include "testsuite/unit/flow.h"
#include "testsuite/unit/reals.h"

#include <ctype.h>
#include <stdlib.h>

/* An integer literal has this precision until it meets another operand. */
enum { LITERAL_BITS = 100, WORD_SIZE = 16 };

typedef struct word {
    char text[WORD_SIZE];
} word;

typedef struct parser {
    host_function *function;
    script_options options;
    const char *next;
    flow at;
    word variables[MAX_VARIABLES];
    label *exit, *latch;
    expectation_list expected;
} parser;

static _Noreturn void reject(const parser *p, const char *wanted)
{
    fprintf(stderr, "script: expected %s at \"%s\"\n", wanted, p->next);
    exit(EXIT_FAILURE);
}

/* The length of the token at TEXT: a word, or an operator of one or two characters. */
static size_t token_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    if (length || !*text)
        return length;
    bool is_pair = (strchr("<>=!", text[0]) && text[1] == '=') ||
                   (strchr("<>", text[0]) && text[1] == text[0]);
    return 1 + is_pair;
}

static void advance(parser *p, size_t length)
{
    p->next += length + strspn(p->next + length, " ");
}

static bool accept(parser *p, const char *token)
{
    size_t length = token_length(p->next);
    if (length != strlen(token) || strncmp(p->next, token, length) != 0)
        return false;
    advance(p, length);
    return true;
}

static void require(parser *p, const char *token)
{
    if (!accept(p, token))
        reject(p, token);
}

static word read_word(parser *p)
{
    word name = {0};
    size_t length = token_length(p->next);
    if (!isalpha((unsigned char)*p->next) || length >= WORD_SIZE)
        reject(p, "a name");
    memcpy(name.text, p->next, length);
    advance(p, length);
    return name;
}

/* Declares NAME on first sight. */
static host_value **variable(parser *p, word name)
{
    for (unsigned i = 0; i < MAX_VARIABLES; i++) {
        if (!p->variables[i].text[0])
            p->variables[i] = name;
        if (strcmp(p->variables[i].text, name.text) == 0)
            return &p->at.variables[i];
    }
    reject(p, "fewer variables");
}

static host_value *value_of(parser *p, word name)
{
    host_value *value = *variable(p, name);
    if (!value)
        reject(p, "a variable that is set before");
    return value;
}

static const range_type *accept_type(parser *p)
{
    range_pool *pool = &p->function->pool;
    unsigned bits = p->options.int_bits;
    bool sign = !p->options.swaps_signs;
    const struct {
        const char *name;
        unsigned bits;
        bool is_signed;
    } integers[] = {{"int", bits, sign},      {"uint", bits, !sign},
                    {"long", 2 * bits, sign}, {"ulong", 2 * bits, !sign},
                    {"bool", 1, false},       {"byte", bits > 8 ? 8 : bits / 2, false},
                    {"i128", 128, sign},      {"u128", 128, !sign}};
    for (unsigned i = 0; i < sizeof integers / sizeof *integers; i++)
        if (accept(p, integers[i].name))
            return type_integer(pool, integers[i].bits, integers[i].is_signed);
    if (accept(p, "ptr"))
        return type_pointer(pool, 2 * bits);
    bool is_double = accept(p, "double");
    return is_double || accept(p, "float") ? real_type(pool, is_double) : NULL;
}

static host_value *apply(parser *p, const range_type *type, opcode code, host_value *a,
                         host_value *b)
{
    bool may_wrap = type->kind == TYPE_FLOAT || (!type->is_signed && type->kind == TYPE_INTEGER);
    operation op = {type, code, may_wrap ? OVERFLOW_WRAPS : OVERFLOW_UNDEFINED};
    return host_operate(flow_block(&p->at), op, a, b, NULL);
}

static host_value *convert(parser *p, host_value *value, const range_type *type)
{
    if (value->op.type == type)
        return value;
    if (value->id)
        return apply(p, type, OP_CONVERT, value, NULL);
    return value->op.type->kind == TYPE_FLOAT ? host_real(type, real_from_num(value->number))
                                              : host_constant(type, value->number);
}

static void unify(parser *p, host_value **a, host_value **b)
{
    if ((*a)->id)
        *b = convert(p, *b, (*a)->op.type);
    else
        *a = convert(p, *a, (*b)->op.type);
}

static host_value *combine(parser *p, host_value *a, opcode code, host_value *b)
{
    range_pool *pool = &p->function->pool;
    const range_type *type = a->op.type;
    if (type->kind == TYPE_POINTER && code == OP_ADD)
        return apply(p, type, OP_POINTER_PLUS, a,
                     convert(p, b, type_integer(pool, type->precision, false)));
    if (type->kind == TYPE_POINTER && code == OP_SUB)
        return apply(p, type_integer(pool, type->precision, true), OP_POINTER_DIFF, a, b);
    unify(p, &a, &b);
    return apply(p, op_relation(code) ? type_boolean(pool) : a->op.type, code, a, b);
}

static host_value *read_number(parser *p)
{
    char *end = NULL;
    num whole = strtoll(p->next, &end, 0);
    range_pool *pool = &p->function->pool;
    host_value *number = *end == '.' ? host_real(real_type(pool, true), strtod(p->next, &end))
                                     : host_constant(type_integer(pool, LITERAL_BITS, true), whole);
    advance(p, (size_t)(end - p->next));
    return number;
}

static host_value *read_operand(parser *p);
static host_value *read_operators(parser *p, unsigned lowest);

static host_value *read_expression(parser *p)
{
    return read_operators(p, 0);
}

static host_value *read_overflow_test(parser *p)
{
    host_value *a = read_operand(p);
    operation op = {.type = type_boolean(&p->function->pool), .code = OP_ADD_OVERFLOWS};
    if (accept(p, "-"))
        op.code = OP_SUB_OVERFLOWS;
    else
        require(p, "+");
    host_value *b = convert(p, read_operand(p), a->op.type);
    return host_operate(flow_block(&p->at), op, a, b, host_constant(a->op.type, 0));
}

static host_value *read_load(parser *p)
{
    const range_type *type = accept_type(p);
    require(p, ",");
    host_value *address = read_expression(p);
    host_value *load = host_append(flow_block(&p->at), IR_LOAD, type);
    host_add_operand(load, address);
    return load;
}

/* From after the opening parenthesis. */
static host_value *read_call(parser *p, word name)
{
    if (strcmp(name.text, "any") == 0)
        return host_append(flow_block(&p->at), IR_OPAQUE, accept_type(p));
    bool is_checked = strcmp(name.text, "checked") == 0;
    if (is_checked || strcmp(name.text, "wrapping") == 0) {
        host_value *value = read_expression(p);
        value->op.overflow = is_checked ? OVERFLOW_TRAPS : OVERFLOW_WRAPS;
        return value;
    }
    if (strcmp(name.text, "load") == 0)
        return read_load(p);
    if (strcmp(name.text, "overflows") == 0)
        return read_overflow_test(p);
    opcode code = 0;
    while (strcmp(op_name(code), name.text) != 0)
        if (++code == OPCODE_COUNT)
            reject(p, "an operator before");
    host_value *a = read_expression(p);
    if (op_arity(code) == 1)
        return apply(p, a->op.type, code, a, NULL);
    require(p, ",");
    return combine(p, a, code, read_expression(p));
}

static host_value *read_operand(parser *p)
{
    if (isdigit((unsigned char)p->next[*p->next == '-']))
        return read_number(p);
    if (accept(p, "!")) {
        host_value *flag = read_operand(p);
        return apply(p, flag->op.type, OP_NOT, flag, NULL);
    }
    const range_type *type = accept_type(p);
    if (type)
        return convert(p, read_operand(p), type);
    host_value *value = NULL;
    if (accept(p, "(")) {
        value = read_expression(p);
    } else {
        word name = read_word(p);
        if (!accept(p, "("))
            return value_of(p, name);
        value = read_call(p, name);
    }
    require(p, ")");
    return value;
}

/* Bit operators bind more loosely than comparisons, so they serve as the logical ones. */
static const struct binary {
    const char *token;
    opcode code;
    unsigned level;
} binaries[] = {{"|", OP_OR, 0},  {"^", OP_XOR, 0},  {"&", OP_AND, 1},  {"<", OP_LT, 2},
                {"<=", OP_LE, 2}, {">", OP_GT, 2},   {">=", OP_GE, 2},  {"==", OP_EQ, 2},
                {"!=", OP_NE, 2}, {"<<", OP_SHL, 3}, {">>", OP_SHR, 3}, {"+", OP_ADD, 4},
                {"-", OP_SUB, 4}, {"*", OP_MUL, 5},  {"/", OP_DIV, 5},  {"%", OP_MOD, 5}};

static const struct binary *accept_binary(parser *p, unsigned lowest)
{
    for (unsigned i = 0; i < sizeof binaries / sizeof *binaries; i++)
        if (binaries[i].level >= lowest && accept(p, binaries[i].token))
            return &binaries[i];
    return NULL;
}

static host_value *read_operators(parser *p, unsigned lowest)
{
    host_value *value = read_operand(p);
    for (const struct binary *op; (op = accept_binary(p, lowest));)
        value = combine(p, value, op->code, read_operators(p, op->level + 1));
    return value;
}

/* A comparison that the expression ends with is taken back, to become the test itself. */
static comparison read_condition(parser *p)
{
    unsigned names = p->function->names.count;
    host_value *value = read_expression(p);
    if (value->id <= names || !op_relation(value->op.code))
        return (comparison){value, OP_NE, host_constant(value->op.type, 0)};
    p->function->names.count--;
    value->block->statements.count--;
    return (comparison){value->operands.items[0], value->op.code, value->operands.items[1]};
}

static void read_assignment(parser *p)
{
    const range_type *declared = accept_type(p);
    do {
        word name = read_word(p);
        host_value **target = variable(p, name);
        const range_type *type = declared ? declared : value_of(p, name)->op.type;
        if (accept(p, "="))
            *target = convert(p, read_expression(p), type);
        else
            *target = host_input(p->function, IR_PARAMETER, type);
    } while (accept(p, ","));
}

static void read_statement(parser *p);

static void read_if(parser *p)
{
    require(p, "(");
    flow other = flow_branch(&p->at, read_condition(p));
    require(p, ")");
    read_statement(p);
    flow first = p->at;
    p->at = other;
    if (accept(p, "else"))
        read_statement(p);
    flow_merge(&p->at, &first);
}

/* Skips to the end of the bracket that is open, and returns the variables assigned on the way. */
static unsigned skip_bracket(parser *p)
{
    unsigned assigned = 0;
    for (unsigned depth = 1; depth;) {
        if (!*p->next)
            reject(p, "a closing bracket");
        depth += (*p->next == '(' || *p->next == '{') - (*p->next == ')' || *p->next == '}');
        if (isalpha((unsigned char)*p->next)) {
            word name = read_word(p);
            if (accept(p, "="))
                assigned |= 1U << (variable(p, name) - p->at.variables);
        } else {
            advance(p, token_length(p->next));
        }
    }
    return assigned;
}

static void jump_to_header(parser *p, label *header)
{
    if (p->options.has_simple_loops && flow_is_live(&p->at))
        flow_block(&p->at);
    flow_jump(&p->at, header);
}

/* From the condition on.  The body is in braces. */
static void read_loop(parser *p)
{
    label exit = {0}, header = {0}, latch = {0}, *outer_exit = p->exit, *outer_latch = p->latch;
    const char *condition = p->next;
    unsigned changing = skip_bracket(p);
    const char *body = p->next;
    require(p, "{");
    changing |= skip_bracket(p);
    const char *end = p->next;

    jump_to_header(p, &header);
    p->at = flow_place(&header, changing);
    p->next = condition;
    if (!accept(p, "true")) {
        flow done = flow_branch(&p->at, read_condition(p));
        flow_jump(&done, &exit);
    }
    const char *step = p->next;
    p->next = body;
    p->exit = &exit;
    p->latch = &latch;
    read_statement(p);
    flow continued = flow_place(&latch, 0);
    flow_merge(&p->at, &continued);
    p->next = step;
    if (accept(p, ";"))
        read_assignment(p);
    jump_to_header(p, &header);
    p->at = flow_place(&exit, 0);
    p->next = end;
    p->exit = outer_exit;
    p->latch = outer_latch;
}

static void read_case_values(parser *p, const range_type *type)
{
    do {
        num low = read_number(p)->number, high = accept(p, "to") ? read_number(p)->number : low;
        if (num_le(type->min, low) && num_le(high, type->max))
            flow_add_case(&p->at, low, high);
    } while (accept(p, ","));
}

static void read_switch(parser *p)
{
    host_value *index = read_operand(p);
    flow fallback = flow_switch(&p->at, index), head = p->at;
    label end = {0};
    require(p, "{");
    while (!accept(p, "}")) {
        if (accept(p, "default")) {
            p->at = fallback;
            fallback = (flow){0};
        } else {
            require(p, "case");
            p->at = flow_fork(&head, EDGE_IF_CASE);
            read_case_values(p, index->op.type);
        }
        require(p, ":");
        read_statement(p);
        flow_jump(&p->at, &end);
    }
    flow_jump(&fallback, &end);
    p->at = flow_place(&end, 0);
}

static void expect_here(parser *p, expectation e)
{
    host_block *block = flow_block(&p->at);
    e.q.where = (place){block, host_end_position(block), NULL};
    VECTOR_PUSH(host_arena(p->function), p->expected, e);
}

static void expect_range(parser *p)
{
    host_value *value = read_expression(p);
    require(p, ":");
    size_t length = strcspn(p->next, ";");
    char *text = memcpy(ARENA_NEW(host_arena(p->function), char, length + 1), p->next, length);
    advance(p, length);
    expect_here(p, (expectation){.q = {.kind = ASK_AT, .a = value}, .values = text});
}

static void expect_order(parser *p, bool is_proved)
{
    comparison test = read_condition(p);
    question q = {.kind = ASK_HOLDS, .a = test.a, .b = test.b, .asked = op_relation(test.code)};
    expect_here(p, (expectation){.q = q, .orders = is_proved ? q.asked : REL_ANY});
}

static void expect_branch(parser *p, const char *outcomes)
{
    flow other = flow_branch(&p->at, read_condition(p));
    const host_block *block = other.edge->from;
    question q = {.kind = ASK_BRANCH, .where = {block, IR_BLOCK_END, NULL}};
    q.a = block->statements.items[block->statements.count - 1];
    VECTOR_PUSH(host_arena(p->function), p->expected, (expectation){.q = q, .values = outcomes});
    flow_block(&p->at);
    flow_merge(&p->at, &other);
}

static void read_check(parser *p)
{
    flow failed = flow_branch(&p->at, read_condition(p));
    host_append(flow_block(&failed), IR_CALL, NULL);
}

static void read_store(parser *p)
{
    require(p, "(");
    host_value *address = read_expression(p);
    require(p, ",");
    host_value *value = read_expression(p);
    require(p, ")");
    host_value *store = host_append(flow_block(&p->at), IR_STORE, NULL);
    host_add_operand(store, value);
    host_add_operand(store, address);
}

static void read_simple_statement(parser *p)
{
    if (accept(p, "return"))
        flow_return(&p->at);
    else if (accept(p, "break"))
        flow_jump(&p->at, p->exit);
    else if (accept(p, "continue"))
        flow_jump(&p->at, p->latch);
    else if (accept(p, "assume"))
        flow_assume(&p->at, read_condition(p));
    else if (accept(p, "check"))
        read_check(p);
    else if (accept(p, "store"))
        read_store(p);
    else if (accept(p, "range"))
        expect_range(p);
    else if (accept(p, "holds"))
        expect_order(p, true);
    else if (accept(p, "open"))
        expect_order(p, false);
    else if (accept(p, "never"))
        expect_branch(p, "[0, 0]");
    else if (accept(p, "maybe"))
        expect_branch(p, "[0, 1]");
    else
        read_assignment(p);
    require(p, ";");
}

static void read_statement(parser *p)
{
    if (accept(p, "{")) {
        while (!accept(p, "}"))
            read_statement(p);
    } else if (accept(p, "if")) {
        read_if(p);
    } else if (accept(p, "switch")) {
        read_switch(p);
    } else if (accept(p, "while")) {
        require(p, "(");
        read_loop(p);
    } else if (accept(p, "for")) {
        require(p, "(");
        read_simple_statement(p);
        read_loop(p);
    } else {
        read_simple_statement(p);
    }
}

expectation_list script_read(host_function *function, const char *text, script_options options)
{
    parser p = {.function = function, .options = options, .next = text, .at = flow_begin(function)};
    while (*p.next)
        read_statement(&p);
    flow_return(&p.at);
    return p.expected;
}
