/* The tokens of C and C++ source files, so that the report can quote the user's own words. */
#ifndef RANGER_REPORT_TOKENS_H
#define RANGER_REPORT_TOKENS_H

#include "ir/check.h"

typedef enum {
    /* An identifier with any template arguments, a keyword or a literal. */
    TOKEN_WORD,
    TOKEN_PUNCTUATION,
    /* Stands at each end of the file and of a directive.  No expression goes past it. */
    TOKEN_BARRIER,
} token_kind;

typedef struct token {
    const char *text;
    unsigned length;
    token_kind kind : 8;
    bool is_in_directive;
} token;

/* The files that have been read.  A zeroed one is empty. */
typedef struct source_files {
    arena memory;
    map by_name;
} source_files;

/* Whether ASKED is the last components of PATH, or leads to the same file. */
bool names_file(const char *asked, const char *path);
/* The token at PLACE, in an array of its file's tokens.  Null if there is none, or no such file. */
const token *token_at(source_files *files, source_place place);
bool token_is(const token *found, const char *text);
/* CHOICES has a space on both sides of each. */
bool token_is_among(const token *found, const char *choices);

#endif
