#include "passes/report/tally.h"

#include "passes/checks/requirements.h"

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

void tally_print(FILE *out, const function_tally *tally, bool is_emitted)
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

void tally_print_json(FILE *out, const function_tally *tally, bool is_emitted)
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
