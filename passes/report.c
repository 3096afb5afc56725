#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "passes/report.h"

#include "passes/reasons.h"
#include "passes/requirements.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct check_left {
    const ir_check *check;
    check_kind kind;
    source_place place;
    double frequency;
    const char *reason;
    bool is_guarded;
} check_left;

typedef struct loop_note {
    source_place place;
    bool is_done;
    const char *text;
} loop_note;

/* Text that is written to a stream and then read from memory. */
typedef struct text {
    FILE *out;
    char *letters;
    size_t length;
} text;

static void text_begin(text *t)
{
    t->out = open_memstream(&t->letters, &t->length);
    if (!t->out) {
        perror("ranger");
        abort();
    }
}

static const char *copy_of(arena *memory, const char *string)
{
    size_t size = string ? strlen(string) + 1 : 0;
    return string ? memcpy(arena_alloc(memory, size), string, size) : NULL;
}

bool report_open(report *self, const char *path)
{
    const mode_t everyone = 0666;
    self->file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, everyone);
    self->is_json = self->file >= 0;
    return self->is_json;
}

function_tally *report_tally(report *self, unsigned key, const char *name, source_place place)
{
    function_tally *tally = map_get(&self->by_function, key);
    if (!tally) {
        tally = ARENA_NEW(&self->memory, function_tally, 1);
        tally->report = self;
        tally->place = place;
        tally->place.file = copy_of(&self->memory, place.file);
        map_add(&self->by_function, &self->memory, key, tally);
        VECTOR_PUSH(&self->memory, self->tallies, tally);
    }
    /* The clones of a function share its key. */
    if (!tally->name || strcmp(tally->name, name) != 0)
        tally->name = copy_of(&self->memory, name);
    return tally;
}

void report_loop(function_tally *tally, source_place place, bool is_done, const char *text)
{
    arena *memory = &tally->report->memory;
    place.file = copy_of(memory, place.file);
    VECTOR_PUSH(memory, tally->loops, (loop_note){place, is_done, copy_of(memory, text)});
}

static check_left entry_for(const ir_check *check)
{
    const struct ir_check_reader *reader = check->node->block->function->checks;
    return (check_left){check, check->kind, reader->place(check),
                        .frequency = reader->frequency(check)};
}

void report_guarded(function_tally *tally, const ir_check *check)
{
    VECTOR_PUSH(&tally->report->memory, tally->guarded, entry_for(check));
}

/* A copy is known by its place in the source, and by how much more rarely it runs. */
static bool is_guarded(const function_tally *tally, const check_left *left)
{
    enum { RARER = 4 };
    for (unsigned i = 0; i < tally->guarded.count; i++) {
        const check_left *moved = &tally->guarded.items[i];
        if (moved->kind == left->kind && moved->place.line == left->place.line &&
            moved->place.column == left->place.column && RARER * left->frequency < moved->frequency)
            return true;
    }
    return false;
}

static int hottest_first(const void *first, const void *second)
{
    const check_left *a = first, *b = second;
    if (a->frequency != b->frequency)
        return a->frequency > b->frequency ? -1 : 1;
    return a->check < b->check ? -1 : a->check > b->check;
}

static const char *reason_for(arena *memory, ranger *engine, const ir_check *check, size_t *lead)
{
    text t;
    text_begin(&t);
    *lead = (size_t)fprintf(t.out, "%s check left: ", check_kind_name(check->kind));
    explain_check(t.out, engine, check);
    fclose(t.out);
    const char *reason = copy_of(memory, t.letters);
    free(t.letters);
    return reason;
}

static void survey(const pass_context *pass)
{
    ir_function *function = pass->function;
    ir_check_list checks = {0};
    function->checks->list(function, &checks);
    ranger *engine = ranger_new(function, EFFORT_FULL);
    ranger_use_unit(engine, &pass->unit->facts);
    arena *memory = pass->tally ? &pass->tally->report->memory : ir_arena(function);
    check_left *left = ARENA_NEW(memory, check_left, checks.count);
    for (unsigned i = 0; i < checks.count; i++) {
        left[i] = entry_for(&checks.items[i]);
        left[i].is_guarded = pass->tally && is_guarded(pass->tally, &left[i]);
    }
    qsort(left, checks.count, sizeof *left, hottest_first);
    for (unsigned i = 0; i < checks.count; i++) {
        size_t lead = 0;
        const char *remark = reason_for(memory, engine, left[i].check, &lead);
        function->checks->remark_missed(left[i].check, remark);
        left[i].reason = remark + lead;
        left[i].place.file = copy_of(memory, left[i].place.file);
        left[i].check = NULL;
    }
    if (pass->tally) {
        pass->tally->left = left;
        pass->tally->left_count = checks.count;
    }
}

static const char *counter_words(unsigned counter)
{
#define COUNTER_WORDS(counter, words) words,
    static const char *const all[] = {PASS_COUNTERS(COUNTER_WORDS)};
#undef COUNTER_WORDS
    return all[counter];
}

static void print_place(FILE *out, source_place place)
{
    fprintf(out, "%s:%u:%u: ranger: ", place.file ? place.file : "<unknown>", place.line,
            place.column);
}

static void print_words(FILE *out, const function_tally *tally, bool is_emitted)
{
    print_place(out, tally->place);
    fprintf(out, "in '%s'%s: ", tally->name, is_emitted ? "" : " (not emitted here)");
    for (unsigned i = 0; i < PASS_COUNTER_COUNT; i++)
        if (i != COUNT_CHECKS_REMOVED)
            fprintf(out, "%s %u, ", counter_words(i), tally->counts[i]);
    unsigned removed = tally->counts[COUNT_CHECKS_REMOVED];
    fprintf(out, "checks seen %u, removed %u, left %u, in %.2f ms\n", removed + tally->left_count,
            removed, tally->left_count, 1e3 * tally->seconds);
    for (const check_left *left = tally->left; left < tally->left + tally->left_count; left++) {
        print_place(out, left->place.file ? left->place : tally->place);
        fprintf(out, "%s check left%s, run %.3g times a call: %s\n", check_kind_name(left->kind),
                left->is_guarded ? " in a loop's slow copy" : "", left->frequency, left->reason);
    }
    for (unsigned i = 0; i < tally->loops.count; i++) {
        print_place(out, tally->loops.items[i].place);
        fprintf(out, "%s\n", tally->loops.items[i].text);
    }
}

/* The length of the well-formed UTF-8 character at BYTES, or 0. */
static unsigned character_length(const unsigned char *bytes)
{
    unsigned first = bytes[0], length = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    if (length > 1 && (first < 0xc2 || first > 0xf4 ||
                       bytes[1] < (first == 0xe0   ? 0xa0
                                   : first == 0xf0 ? 0x90
                                                   : 0x80) ||
                       bytes[1] > (first == 0xed   ? 0x9f
                                   : first == 0xf4 ? 0x8f
                                                   : 0xbf)))
        return 0;
    for (unsigned i = 2; i < length; i++)
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

static void print_string(FILE *out, const char *string)
{
    fputc('"', out);
    for (const unsigned char *at = (const unsigned char *)string; *at;) {
        unsigned length = character_length(at);
        if (!length || *at < ' ' || *at == '"' || *at == '\\')
            fprintf(out, "\\u%04x", length ? *at : 0xfffd);
        else
            fwrite(at, 1, length, out);
        at += length ? length : 1;
    }
    fputc('"', out);
}

static void print_json_place(FILE *out, source_place place)
{
    fputs(", \"file\": ", out);
    print_string(out, place.file ? place.file : "");
    fprintf(out, ", \"line\": %u, \"column\": %u", place.line, place.column);
}

static void print_json(FILE *out, const function_tally *tally, bool is_emitted)
{
    fputs("{\"function\": ", out);
    print_string(out, tally->name);
    print_json_place(out, tally->place);
    fprintf(out, ", \"emitted\": %s", is_emitted ? "true" : "false");
    for (unsigned i = 0; i < PASS_COUNTER_COUNT; i++) {
        fputs(", \"", out);
        for (const char *letter = counter_words(i); *letter; letter++)
            fputc(*letter == ' ' ? '_' : *letter, out);
        fprintf(out, "\": %u", tally->counts[i]);
    }
    fprintf(out, ", \"checks_seen\": %u, \"checks_left\": %u, \"seconds\": %.6f, \"left\": [",
            tally->counts[COUNT_CHECKS_REMOVED] + tally->left_count, tally->left_count,
            tally->seconds);
    for (const check_left *left = tally->left; left < tally->left + tally->left_count; left++) {
        fprintf(out, "%s{\"kind\": \"%s\"", left == tally->left ? "" : ", ",
                check_kind_name(left->kind));
        print_json_place(out, left->place.file ? left->place : tally->place);
        fprintf(out, ", \"frequency\": %.6g, \"guarded\": %s, \"reason\": ", left->frequency,
                left->is_guarded ? "true" : "false");
        print_string(out, left->reason);
        fputc('}', out);
    }
    fputs("], \"loops\": [", out);
    for (unsigned i = 0; i < tally->loops.count; i++) {
        const loop_note *note = &tally->loops.items[i];
        fprintf(out, "%s{\"changed\": %s", i ? ", " : "", note->is_done ? "true" : "false");
        print_json_place(out, note->place);
        fputs(", \"outcome\": ", out);
        print_string(out, note->text);
        fputc('}', out);
    }
    fputs("]}\n", out);
}

static void write_tally(function_tally *tally, bool is_emitted, FILE *dump)
{
    report *self = tally->report;
    text t;
    text_begin(&t);
    (self->is_json ? print_json : print_words)(t.out, tally, is_emitted);
    fclose(t.out);
    /* One write, so that compilers that run side by side never mix their lines. */
    errno = ENOSPC;
    int file = self->is_json ? self->file : STDERR_FILENO;
    if (write(file, t.letters, t.length) != (ssize_t)t.length && !self->failure)
        self->failure = errno;
    free(t.letters);
    if (dump)
        print_words(dump, tally, is_emitted);
    *tally = (function_tally){.report = self, .name = tally->name, .place = tally->place};
}

void report_run(const pass_context *pass)
{
    if (pass->stage != STAGE_FINAL)
        survey(pass);
    else if (pass->tally)
        write_tally(pass->tally, true, pass->dump);
}

void report_finish(report *self)
{
    static const unsigned nothing[PASS_COUNTER_COUNT];
    for (unsigned i = 0; i < self->tallies.count; i++)
        if (memcmp(self->tallies.items[i]->counts, nothing, sizeof nothing) != 0)
            write_tally(self->tallies.items[i], false, NULL);
}
