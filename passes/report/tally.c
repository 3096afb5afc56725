#include "passes/report/tally.h"

#include "passes/checks/requirements.h"
#include "passes/report/capture.h"
#include "passes/report/report.h"

#include <inttypes.h>

/* Of the JSON lines.  Those without one are version 1. */
enum { VERSION = 2 };

static const char *counter_words(unsigned counter)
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

/* Prints nothing if VALUE is null. */
static void print_member(FILE *out, const char *name, const char *value)
{
    if (!value)
        return;
    fprintf(out, ", \"%s\": ", name);
    print_string(out, value);
}

static void print_json_place(FILE *out, source_place place)
{
    print_member(out, "file", place.file ? place.file : "");
    fprintf(out, ", \"line\": %u, \"column\": %u", place.line, place.column);
}

static void print_json_check(FILE *out, const function_tally *tally, const check_left *left)
{
    const finding *found = left->finding;
    fprintf(out, "{\"kind\": \"%s\"", check_kind_name(found->kind));
    print_json_place(out, finding_place(found, tally));
    fprintf(out, ", \"frequency\": %.6g, \"guarded\": %s%s%s", left->frequency,
            left->is_guarded ? "true" : "false", left->is_in_loop ? ", \"in_loop\": true" : "",
            found->fails ? ", \"must_fail\": true" : "");
    if (left->count >= 0)
        fprintf(out, ", \"count\": %" PRId64, left->count);
    print_member(out, "expression", found->expression);
    print_member(out, "reason", found->reason);
    print_member(out, "advice", found->advice);
    for (unsigned i = 0; found->chain.count > 1 && i < found->chain.count; i++) {
        fputs(i ? ", {\"function\": " : ", \"chain\": [{\"function\": ", out);
        print_string(out, found->chain.items[i].function);
        print_json_place(out, found->chain.items[i].place);
        fputs(i + 1 < found->chain.count ? "}" : "}]", out);
    }
    fputc('}', out);
}

void tally_print_json(FILE *out, const function_tally *tally, bool is_emitted)
{
    const report_origin *origin = &tally->report->origin;
    fprintf(out, "{\"version\": %d", VERSION);
    print_member(out, "function", tally->name);
    print_json_place(out, tally->place);
    print_member(out, "shared_symbol", tally->shared_symbol);
    print_member(out, "unit", tally->unit);
    print_member(out, "directory", origin->directory);
    print_member(out, "output", origin->output);
    print_member(out, "run", origin->run);
    fprintf(out, ", \"emitted\": %s", is_emitted ? "true" : "false");
    for (unsigned i = 0; i < PASS_COUNTER_COUNT; i++) {
        fputs(", \"", out);
        for (const char *letter = counter_words(i); *letter; letter++)
            fputc(*letter == ' ' ? '_' : *letter, out);
        fprintf(out, "\": %u", tally->counts[i]);
    }
    fprintf(out, ", \"checks_seen\": %u, \"checks_left\": %u, \"seconds\": %.6f, \"left\": [",
            tally->counts[COUNT_CHECKS_REMOVED] + tally->left.count, tally->left.count,
            tally->seconds);
    for (unsigned i = 0; i < tally->left.count; i++) {
        fputs(i ? ", " : "", out);
        print_json_check(out, tally, &tally->left.items[i]);
    }
    fputs("], \"loops\": [", out);
    for (unsigned i = 0; i < tally->loops.count; i++) {
        const loop_note *note = &tally->loops.items[i];
        fprintf(out, "%s{\"changed\": %s", i ? ", " : "", note->is_done ? "true" : "false");
        print_json_place(out, note->place);
        print_member(out, "outcome", note->text);
        fputc('}', out);
    }
    fputs("]}\n", out);
}
