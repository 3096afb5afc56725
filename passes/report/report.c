#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "passes/report/report.h"

#include "passes/report/capture.h"
#include "passes/report/record.h"

#include <errno.h>
#include <fcntl.h>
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
        tally->id = key;
        tally->place = place;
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
    VECTOR_PUSH(memory, tally->loops, (loop_note){place, is_done, text_copy(memory, text)});
}

static void write_tally(const function_tally *tally, bool is_emitted)
{
    report *self = tally->report;
    self->has_written = true;
    if (!self->is_json && self->notes) {
        tally_say(self->notes, tally, is_emitted);
        return;
    }
    capture entry;
    line_sink lines = sink_for_stream(capture_begin(&entry));
    if (self->is_json)
        record_print(lines.out, tally, is_emitted);
    else
        tally_say(&lines, tally, is_emitted);
    const char *text = capture_end(&entry, &self->function_memory);
    /* One write, so that compilers that run side by side never mix their lines. */
    errno = ENOSPC;
    int file = self->is_json ? self->file : STDERR_FILENO;
    if (write(file, text, entry.length) != (ssize_t)entry.length && !self->failure)
        self->failure = errno;
}

static bool is_blank(const function_tally *tally)
{
    static const unsigned nothing[PASS_COUNTER_COUNT];
    return !tally->left.count && !tally->loops.count &&
           memcmp(tally->counts, nothing, sizeof nothing) == 0;
}

void report_write(function_tally *tally, FILE *dump)
{
    report *self = tally->report;
    if (self->is_wanted && !is_blank(tally))
        write_tally(tally, true);
    if (self->explain)
        self->explain(tally);
    line_sink lines = sink_for_stream(dump);
    if (dump)
        tally_say(&lines, tally, true);
    *tally =
        (function_tally){self, tally->id, tally->name, .unit = tally->unit, .place = tally->place};
    arena_release(&self->function_memory);
    self->function_memory = (arena){0};
    self->findings = self->guarded = (map){0};
}

void report_finish(report *self, function_tally *blank)
{
    for (unsigned i = 0; self->is_wanted && i < self->tallies.count; i++)
        if (!is_blank(self->tallies.items[i]))
            write_tally(self->tallies.items[i], false);
    blank->report = self;
    if (self->is_json && !self->has_written)
        write_tally(blank, false);
}
