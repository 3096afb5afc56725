/* What is known on one line of the source, in the words that the warnings use. */
#include "ir/order.h"
#include "passes/report/capture.h"
#include "passes/warnings/explain.h"

/* Variables on one line that are compared with each other. */
enum { MAX_COMPARED = 6 };

typedef struct line_account {
    warning_run *run;
    VECTOR(const char *) said;
    ir_node *compared[MAX_COMPARED];
    unsigned compared_count;
} line_account;

static void note_once(line_account *account, const ir_node *statement, const message *note)
{
    for (unsigned i = 0; i < account->said.count; i++)
        if (strcmp(account->said.items[i], note->text) == 0)
            return;
    arena *memory = ir_arena(account->run->function);
    VECTOR_PUSH(memory, account->said, text_copy(memory, note->text));
    account->run->reporter->note(statement, note->text);
}

static void note_range(line_account *account, const ir_node *statement, const char *name,
                       ir_node *value, ir_point point, const char *when)
{
    message note = {0};
    say_name(&note, name);
    explain_range(account->run, point, value, when, &note);
    note_once(account, statement, &note);
}

static void note_length(line_account *account, const ir_node *call, const char *name,
                        ir_node *pointer)
{
    warning_run *run = account->run;
    if (!run->function->guesses->points_at_bytes(pointer))
        return;
    string_facts string = strings_measure(&run->query, call, pointer, false, STRING_DEPTH);
    if (string.origin == STRING_UNKNOWN)
        return;
    message note = {0};
    say(&note, "the string at ");
    say_name(&note, name);
    explain_string(run, ir_before(call), &string, &note);
    note_once(account, call, &note);
}

static void note_order(line_account *account, const ir_node *statement, ir_node *a, ir_node *b,
                       ir_point point)
{
    static const char *const words[REL_ANY + 1] = {
        [REL_LT] = " is less than ",    [REL_LE] = " is at most ",  [REL_EQ] = " equals ",
        [REL_GT] = " is greater than ", [REL_GE] = " is at least ", [REL_NE] = " differs from ",
    };
    warning_run *run = account->run;
    const char *first = run->reporter->name_of(a), *second = run->reporter->name_of(b);
    if (a->op.type != b->op.type || strcmp(first, second) == 0 || !ir_has_run(a, point))
        return;
    relation order = ranger_order(run->engine, a, b, point);
    /* Say nothing if the order follows from the two ranges, which have their own notes. */
    if (!words[order] ||
        order == range_order(query_at(&run->query, a, point), query_at(&run->query, b, point)))
        return;
    message note = {0};
    say_name(&note, first);
    say(&note, words[order]);
    say_name(&note, second);
    say(&note, " here");
    note_once(account, statement, &note);
}

static void note_use(line_account *account, const ir_node *statement, ir_node *value,
                     ir_point point)
{
    const char *name = value && value->id ? account->run->reporter->name_of(value) : NULL;
    if (!name)
        return;
    note_range(account, statement, name, value, point, " here");
    if (statement->kind == IR_CALL && value->op.type->kind == TYPE_POINTER)
        note_length(account, statement, name, value);
    for (unsigned i = 0; i < account->compared_count; i++)
        if (account->compared[i] == value)
            return;
    for (unsigned i = 0; i < account->compared_count; i++)
        note_order(account, statement, account->compared[i], value, point);
    if (account->compared_count < MAX_COMPARED)
        account->compared[account->compared_count++] = value;
}

static void note_statement(line_account *account, ir_node *statement)
{
    for (unsigned i = 0; i < statement->operand_count; i++) {
        ir_node *operand = statement->operands[i];
        /* A value that this line defines has already had its note. */
        if (operand && operand->id &&
            !(ir_definition(operand)->kind != IR_PHI &&
              account->run->reporter->line_of(operand) ==
                  account->run->reporter->line_of(statement)))
            note_use(account, statement, operand, ir_before(statement));
    }
    const char *target = account->run->reporter->target_of(statement);
    ir_node *value = statement->kind == IR_STORE ? statement->operands[0]
                     : statement->id             ? statement
                                                 : NULL;
    if (target && value)
        note_range(account, statement, target, value, ir_after(statement), " after this");
    else if (statement->id)
        note_use(account, statement, statement, ir_after(statement));
}

void warning_explain_line(warning_job *job, ir_node *const *statements, unsigned count)
{
    line_account account = {0};
    unsigned reached = 0;
    for (unsigned i = 0; i < count; i++) {
        account.run = warning_begin(job);
        account.run->is_thorough = true;
        if (!warning_reaches(account.run->engine, statements[i]))
            continue;
        reached++;
        note_statement(&account, statements[i]);
    }
    if (count && !account.said.count)
        job->reporter->note(statements[0], reached
                                               ? "this line has no number or pointer with a name"
                                               : "this line is never reached");
}
