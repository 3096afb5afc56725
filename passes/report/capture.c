#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "passes/report/capture.h"

#include <stdarg.h>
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

const char *text_format(arena *memory, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = arena_alloc(memory, size);
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

const char *text_of_number(arena *memory, num value)
{
    capture digits;
    num_print(capture_begin(&digits), value);
    return capture_end(&digits, memory);
}

const char *text_join(arena *memory, const char *first, const char *separator, const char *second)
{
    if (!first || !second)
        return first ? first : second;
    return text_format(memory, "%s%s%s", first, separator, second);
}
