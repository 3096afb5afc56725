/* The lengths of strftime's conversions. */
#include "range-ops/format.h"

#include <stdlib.h>

static const struct {
    const char *letters;
    unsigned char least, most;
} conversions[] = {
    {"%ntuw", 1, 1}, {"CdegHIklmMpPSUVWy", 2, 2},
    {"abhj", 3, 3},  {"GY", 4, 4},
    {"Rz", 5, 5},    {"DTxX", 8, 8},
    {"F", 10, 10},   {"r", 11, 11},
    {"c", 24, 24},   {"A", 6, 9},
    {"B", 3, 9},     {"s", 1, 10},
    {"Z", 0, 6},
};

static text_length conversion_length(char letter)
{
    for (size_t i = 0; letter && i < sizeof conversions / sizeof *conversions; i++)
        if (strchr(conversions[i].letters, letter))
            return length_between(conversions[i].least, conversions[i].most);
    return length_unknown();
}

text_length format_time_length(const char *format)
{
    text_length total = length_between(0, 0);
    while (*format) {
        text_length piece = length_between(1, 1);
        if (*format++ == '%') {
            size_t flags = strspn(format, "_-0^#+");
            bool is_unpadded = memchr(format, '-', flags);
            char *rest = (char *)format + flags;
            num width = *rest >= '1' && *rest <= '9' ? strtol(rest, &rest, 10) : 0;
            rest += strspn(rest, "EO");
            piece = length_clamp(conversion_length(*rest), width, UNBOUNDED);
            piece.least = is_unpadded ? num_min(piece.least, 1) : piece.least;
            format = rest + (*rest != '\0');
        }
        total = length_sum(total, piece);
    }
    return total;
}
