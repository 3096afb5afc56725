#include "passes/report/tally.h"

#include "passes/checks/requirements.h"
#include "passes/report/capture.h"
#include "passes/report/report.h"

#include <inttypes.h>

const char *counter_words(unsigned counter)
{
#define COUNTER_WORDS(counter, words) words,
    static const char *const all[] = {PASS_COUNTERS(COUNTER_WORDS)};
#undef COUNTER_WORDS
    return all[counter];
}

source_place finding_place(const finding *found, const function_tally *tally)
{
    source_place place = found->chain.items[found->written_at].place;
    return place.line ? place : tally->place;
}

static void print_line(const line_sink *sink, source_place place, const char *text)
{
    fprintf(sink->out, "%s:%u:%u: ranger: %s\n", place.file ? place.file : "<unknown>", place.line,
            place.column, text);
}

line_sink sink_for_stream(FILE *out)
{
    return (line_sink){print_line, out};
}

void tally_say_check(const line_sink *sink, const function_tally *tally, const check_left *left)
{
    arena *memory = &tally->report->function_memory;
    const finding *found = left->finding;
    source_place place = finding_place(found, tally);
    const char *runs = left->count >= 0 ? text_format(memory, "%" PRId64 " times", left->count)
                                        : text_format(memory, "%.3g times a call", left->frequency);
    const char *kind = check_kind_name(found->kind);
    sink->say(sink, place,
              found->fails ? text_format(memory, "%s check must fail: %s", kind, found->reason)
                           : text_format(memory, "%s check left%s, run %s: %s", kind,
                                         left->is_guarded ? " in a loop's slow copy" : "", runs,
                                         found->reason));
    if (found->advice)
        sink->say(sink, place, text_format(memory, "  to remove it, %s", found->advice));
    const char *chain = NULL;
    for (const named_place *frame = found->chain.items;
         found->chain.count > 1 && frame < found->chain.items + found->chain.count; frame++) {
        const char *file = frame->place.file ? frame->place.file : "<unknown>",
                   *slash = strrchr(file, '/');
        chain = text_join(memory, chain, ", from ",
                          text_format(memory, "'%s' at %s:%u", frame->function,
                                      slash ? slash + 1 : file, frame->place.line));
    }
    if (chain)
        sink->say(sink, place, text_format(memory, "  in %s", chain));
}

void tally_say(const line_sink *sink, const function_tally *tally, bool is_emitted)
{
    capture counts;
    FILE *out = capture_begin(&counts);
    fprintf(out, "in '%s'%s: ", tally->name, is_emitted ? "" : " (not emitted here)");
    for (unsigned i = 0; i < PASS_COUNTER_COUNT; i++)
        if (i != COUNT_CHECKS_REMOVED)
            fprintf(out, "%s %u, ", counter_words(i), tally->counts[i]);
    unsigned proved = tally->counts[COUNT_CHECKS_REMOVED];
    fprintf(out, "checks seen %u, proved safe %u%s, left %u, in %.2f ms",
            proved + tally->left.count, proved, proved ? " (GCC alone may prove as many)" : "",
            tally->left.count, 1e3 * tally->seconds);
    sink->say(sink, tally->place, capture_end(&counts, &tally->report->function_memory));
    for (unsigned i = 0; i < tally->left.count; i++)
        tally_say_check(sink, tally, &tally->left.items[i]);
    for (unsigned i = 0; i < tally->loops.count; i++)
        sink->say(sink, tally->loops.items[i].place, tally->loops.items[i].text);
}

void tally_remark(const line_sink *sink, const function_tally *tally)
{
    arena *memory = &tally->report->function_memory;
    for (unsigned i = 0; i < tally->left.count; i++) {
        const finding *found = tally->left.items[i].finding;
        const char *remark = text_format(memory, "%s check %s: %s", check_kind_name(found->kind),
                                         found->fails ? "must fail" : "left", found->reason);
        sink->say(sink, finding_place(found, tally),
                  text_join(memory, remark, "; to remove it, ", found->advice));
    }
}
