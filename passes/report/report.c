#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "passes/report/report.h"

#include "passes/checks/requirements.h"
#include "passes/report/capture.h"
#include "passes/report/reasons.h"
#include "passes/report/tally.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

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
        tally->place.file = text_copy(&self->memory, place.file);
        map_add(&self->by_function, &self->memory, key, tally);
        VECTOR_PUSH(&self->memory, self->tallies, tally);
    }
    /* The clones of a function share its key. */
    if (!tally->name || strcmp(tally->name, name) != 0)
        tally->name = text_copy(&self->memory, name);
    return tally;
}

void report_loop(function_tally *tally, source_place place, bool is_done, const char *text)
{
    arena *memory = &tally->report->memory;
    place.file = text_copy(memory, place.file);
    VECTOR_PUSH(memory, tally->loops, (loop_note){place, is_done, text_copy(memory, text)});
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

/* Whether a check is in a loop's slow copy: it has the location of a guarded one, and runs much
   less often. */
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
    capture reason;
    FILE *out = capture_begin(&reason);
    *lead = (size_t)fprintf(out, "%s check left: ", check_kind_name(check->kind));
    explain_check(out, engine, check);
    return capture_end(&reason, memory);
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
        left[i].place.file = text_copy(memory, left[i].place.file);
        left[i].check = NULL;
    }
    if (pass->tally) {
        pass->tally->left = left;
        pass->tally->left_count = checks.count;
    }
}

static void write_tally(function_tally *tally, bool is_emitted, FILE *dump)
{
    report *self = tally->report;
    capture entry;
    (self->is_json ? tally_print_json : tally_print)(capture_begin(&entry), tally, is_emitted);
    const char *text = capture_end(&entry, &self->memory);
    /* One write, so that compilers that run side by side never mix their lines. */
    errno = ENOSPC;
    int file = self->is_json ? self->file : STDERR_FILENO;
    if (write(file, text, entry.length) != (ssize_t)entry.length && !self->failure)
        self->failure = errno;
    if (dump)
        tally_print(dump, tally, is_emitted);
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
