#include "passes/report/record.h"

#include "passes/checks/requirements.h"
#include "passes/report/report.h"

#include <inttypes.h>
#include <stdlib.h>

/* Of the JSON lines.  Those without one are version 1. */
enum { VERSION = 2 };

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

static const char *file_of(source_place place)
{
    return place.file ? place.file : "";
}

static void print_json_place(FILE *out, source_place place)
{
    print_member(out, "file", file_of(place));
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

/* The copies of one check in the source. */
typedef struct source_total {
    source_place place;
    const finding *finding;
    /* The index of the copy that runs most. */
    unsigned hottest, copies;
    double runs;
    bool is_in_loop;
} source_total;

static int compare_checks(const source_total *a, const source_total *b)
{
    const unsigned keys[][2] = {{a->place.line, b->place.line},
                                {a->place.column, b->place.column},
                                {a->finding->kind, b->finding->kind},
                                {a->finding->fails, b->finding->fails}};
    int order = strcmp(file_of(a->place), file_of(b->place));
    for (unsigned i = 0; !order && i < sizeof keys / sizeof *keys; i++)
        order = (keys[i][0] > keys[i][1]) - (keys[i][0] < keys[i][1]);
    return order;
}

static int by_check(const void *first, const void *second)
{
    const source_total *a = first, *b = second;
    int order = compare_checks(a, b);
    if (!order)
        order = (a->runs < b->runs) - (a->runs > b->runs);
    return order ? order : (a->hottest > b->hottest) - (a->hottest < b->hottest);
}

static bool is_measured(const function_tally *tally)
{
    for (unsigned i = 0; i < tally->left.count; i++)
        if (tally->left.items[i].count >= 0)
            return true;
    return false;
}

/* One for each copy, with those of a check together and the hottest of them first. */
static source_total *sorted_copies(const function_tally *tally)
{
    source_total *all =
        ARENA_NEW(&tally->report->function_memory, source_total, tally->left.count + 1);
    bool has_counts = is_measured(tally);
    for (unsigned i = 0; i < tally->left.count; i++) {
        const check_left *left = &tally->left.items[i];
        /* The profile was taken before the guard was added, so a slow copy's count is a guess. */
        double count = left->is_guarded || left->count < 0 ? 0 : (double)left->count;
        all[i] = (source_total){finding_place(left->finding, tally),
                                left->finding,
                                i,
                                1,
                                has_counts ? count : left->frequency,
                                left->is_in_loop && !left->is_guarded};
    }
    qsort(all, tally->left.count, sizeof *all, by_check);
    return all;
}

static void print_json_totals(FILE *out, const function_tally *tally)
{
    const source_total *copy = sorted_copies(tally), *end = copy + tally->left.count;
    bool has_counts = is_measured(tally);
    fprintf(out, ", \"measured\": %s, \"totals\": {", has_counts ? "true" : "false");
    for (const char *file = NULL; copy < end;) {
        source_total sum = *copy;
        for (copy++; copy < end && !compare_checks(copy, &sum); copy++) {
            sum.copies++;
            sum.runs += copy->runs;
            sum.is_in_loop |= copy->is_in_loop;
        }
        if (file && strcmp(file, file_of(sum.place)) == 0) {
            fputc(',', out);
        } else {
            fputs(file ? "], " : "", out);
            file = file_of(sum.place);
            print_string(out, file);
            fputs(": [", out);
        }
        fprintf(out, "[%u,%u,\"%s\",%s,%s,%u,%u,", sum.place.line, sum.place.column,
                check_kind_name(sum.finding->kind), sum.finding->fails ? "true" : "false",
                sum.is_in_loop ? "true" : "false", sum.copies, sum.hottest);
        fprintf(out, has_counts ? "%.0f]" : "%.6g]", sum.runs);
    }
    fputs(tally->left.count ? "]}" : "}", out);
}

static void print_counter(FILE *out, const function_tally *tally, unsigned counter)
{
    fputs(", \"", out);
    for (const char *letter = counter_words(counter); *letter; letter++)
        fputc(*letter == ' ' ? '_' : *letter, out);
    fprintf(out, "\": %u", tally->counts[counter]);
}

/* A summary needs only what stands before the first of the line's two tabs. */
void record_print(FILE *out, const function_tally *tally, bool is_emitted)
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
    print_counter(out, tally, COUNT_CHECKS_REMOVED);
    print_json_totals(out, tally);
    fputc('\t', out);
    for (unsigned i = 0; i < PASS_COUNTER_COUNT; i++)
        if (i != COUNT_CHECKS_REMOVED)
            print_counter(out, tally, i);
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
    fputs("]\t}\n", out);
}
