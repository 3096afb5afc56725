#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "passes/report/capture.h"

#include <stdlib.h>
#include <string.h>

FILE *capture_begin(capture *self)
{
    self->out = open_memstream(&self->letters, &self->length);
    if (!self->out) {
        perror("ranger");
        abort();
    }
    return self->out;
}

const char *capture_end(capture *self, arena *memory)
{
    fclose(self->out);
    const char *text = text_copy(memory, self->letters);
    free(self->letters);
    return text;
}

const char *text_copy(arena *memory, const char *text)
{
    size_t size = text ? strlen(text) + 1 : 0;
    return text ? memcpy(arena_alloc(memory, size), text, size) : NULL;
}
