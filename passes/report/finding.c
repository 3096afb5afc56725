#include "passes/report/finding.h"

#include "passes/report/advice.h"
#include "passes/report/reasons.h"

enum { MAX_FRAMES = 12 };

/* NAME without its template arguments, which can fill a screen. */
static const char *plain_name(arena *memory, const char *name)
{
    size_t length = strlen(name), start = length;
    for (unsigned depth = 0; start > 1 && (depth || start == length);) {
        start--;
        depth += (name[start] == '>') - (depth && name[start] == '<');
    }
    bool has_arguments = length && name[length - 1] == '>' && name[start] == '<';
    return text_format(memory, "%.*s", (int)(has_arguments ? start : length), name);
}

/* Keeps the check's own frame and those in the user's code. */
static void copy_chain(arena *memory, const subject *check, finding *found)
{
    const source_frame *first = check->chain.items, *end = first + check->chain.count;
    for (const source_frame *frame = first; frame < end && found->chain.count < MAX_FRAMES;
         frame++) {
        if (frame == check->frame)
            found->written_at = found->chain.count;
        else if (!frame->place.line || (frame->is_library && frame > first))
            continue;
        const char *function = plain_name(memory, check->host->function_name(frame->function));
        VECTOR_PUSH(memory, found->chain, (named_place){function, frame->place});
    }
}

finding *finding_new(arena *memory, const subject *check, bool fails)
{
    finding *found = ARENA_NEW(memory, finding, 1);
    *found = (finding){check->kind, .fails = fails};
    copy_chain(memory, check, found);
    found->expression = text_copy(memory, check->written.whole);
    found->reason = text_copy(memory, fails ? reason_for_failing(check) : reason_for(check));
    found->advice = fails ? NULL : text_copy(memory, advice_for(check));
    return found;
}
