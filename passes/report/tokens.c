#include "passes/report/tokens.h"

#include <ctype.h>
#include <sys/stat.h>

enum { LARGEST_FILE = 1 << 26, LONGEST_TEMPLATE_ARGUMENTS = 60 };

typedef struct source_file {
    VECTOR(const char *) lines;
    VECTOR(token) tokens;
} source_file;

bool names_file(const char *asked, const char *path)
{
    size_t length = strlen(asked), whole = strlen(path);
    if (whole >= length && strcmp(path + whole - length, asked) == 0 &&
        (whole == length || path[whole - length - 1] == '/'))
        return true;
    struct stat a = {0}, b = {0};
    return stat(asked, &a) == 0 && stat(path, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool token_is(const token *found, const char *text)
{
    return found->length == strlen(text) && memcmp(found->text, text, found->length) == 0;
}

bool token_is_among(const token *found, const char *choices)
{
    for (const char *at = choices + 1; found->length && *at; at = strchr(at, ' ') + 1)
        if (strncmp(at, found->text, found->length) == 0 && at[found->length] == ' ')
            return true;
    return false;
}

static bool is_letter(char letter)
{
    return (letter & 0x80) || isalnum((unsigned char)letter) || letter == '_' || letter == '$';
}

/* Stops at the end of a line, unless that is escaped or in a comment. */
static const char *skip_space(const char *at)
{
    for (;;) {
        if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '\\' && at[1 + (at[1] == '\r')] == '\n') {
            at += 2 + (at[1] == '\r');
        } else if (*at != '\n' && isspace((unsigned char)*at)) {
            at++;
        } else {
            return at;
        }
    }
}

/* Past `<int>` in `f<int>(x)`.  Anything less clear is left to be read as comparisons. */
static const char *skip_template_arguments(const char *start)
{
    unsigned depth = 0;
    for (const char *at = start; *start == '<' && at < start + LONGEST_TEMPLATE_ARGUMENTS; at++) {
        if (!*at || !(is_letter(*at) || strchr("<> ,:*&", *at)) || (*at == '&' && at[1] == '&'))
            break;
        depth += (*at == '<') - (*at == '>');
        if (!depth)
            return at[1] == '(' || at[1] == ':' ? at + 1 : start;
    }
    return start;
}

static const char *skip_word(const char *at)
{
    if (!isdigit((unsigned char)*at)) {
        while (is_letter(*at))
            at++;
        return skip_template_arguments(at);
    }
    while (is_letter(*at) || *at == '.' || *at == '\'' ||
           ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        at++;
    return at;
}

static const char *skip_quoted(const char *start)
{
    const char *at = start + 1;
    while (*at && *at != '\n' && *at != *start)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == *start);
}

static token read_token(const char *at, bool is_in_directive)
{
    if (is_letter(*at) || *at == '"' || *at == '\'') {
        const char *end = is_letter(*at) ? skip_word(at) : skip_quoted(at);
        return (token){at, (unsigned)(end - at), TOKEN_WORD, is_in_directive};
    }
    token found = {at, 1, TOKEN_PUNCTUATION, is_in_directive}, longer = found;
    for (longer.length = 2; longer.length <= 3 && ispunct((unsigned char)at[longer.length - 1]);
         longer.length++)
        if (token_is_among(&longer, " -> :: ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= "
                                    "<<= >>= "))
            found = longer;
    return found;
}

/* Past `#define NAME(parameters)`, which would read as a call, or the like. */
static const char *skip_directive_head(const char *at)
{
    at = skip_word(skip_space(skip_word(skip_space(at + 1))));
    return *at == '(' ? at + strcspn(at, ")\n") : at;
}

static void split(source_file *file, arena *memory, const char *text)
{
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += line != text || file->lines.count;
        VECTOR_PUSH(memory, file->lines, line);
    }
    bool is_in_directive = false;
    VECTOR_PUSH(memory, file->tokens, (token){text, 0, TOKEN_BARRIER, false});
    const char *at = skip_space(text);
    for (; *at; at = skip_space(at)) {
        if (*at != '\n' && (*at != '#' || is_in_directive)) {
            token found = read_token(at, is_in_directive);
            VECTOR_PUSH(memory, file->tokens, found);
            at += found.length;
            continue;
        }
        if (is_in_directive || *at == '#')
            VECTOR_PUSH(memory, file->tokens, (token){at, 0, TOKEN_BARRIER, false});
        is_in_directive = *at == '#';
        at = is_in_directive ? skip_directive_head(at) : at + 1;
        at += is_in_directive && *at == ')';
    }
    VECTOR_PUSH(memory, file->tokens, (token){at, 0, TOKEN_BARRIER, false});
}

/* Null unless PATH is a regular file: reading a pipe might block. */
static const char *read_text(arena *memory, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size > LARGEST_FILE)
        return NULL;
    FILE *in = fopen(path, "rb");
    if (!in)
        return NULL;
    char *text = arena_alloc(memory, (size_t)facts.st_size + 1);
    text[fread(text, 1, (size_t)facts.st_size, in)] = '\0';
    fclose(in);
    /* GCC's columns do not count a byte order mark. */
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

static const source_file *file_named(source_files *files, const char *path)
{
    /* The host keeps its file names for the whole compilation. */
    source_file *file = map_get(&files->by_name, (uintptr_t)path);
    if (!file) {
        file = ARENA_NEW(&files->memory, source_file, 1);
        map_add(&files->by_name, &files->memory, (uintptr_t)path, file);
        const char *text = read_text(&files->memory, path);
        if (text)
            split(file, &files->memory, text);
    }
    return file;
}

const token *token_at(source_files *files, source_place place)
{
    const source_file *file = place.file ? file_named(files, place.file) : NULL;
    if (!file || !place.line || !place.column || place.line > file->lines.count)
        return NULL;
    const token *first = file->tokens.items, *last = first + file->tokens.count - 1;
    const char *line = file->lines.items[place.line - 1];
    const char *end = place.line < file->lines.count ? file->lines.items[place.line] : last->text;
    if ((ptrdiff_t)place.column > end - line)
        return NULL;
    const char *wanted = line + place.column - 1;
    while (first < last) {
        const token *middle = first + (last - first) / 2;
        if (middle->text + middle->length <= wanted)
            first = middle + 1;
        else
            last = middle;
    }
    return first->text == wanted && first->length ? first : NULL;
}
