/* What the text of `asm` statements tells. */
#ifndef RANGER_ASSEMBLY_H
#define RANGER_ASSEMBLY_H

#include "plugin/read/operations.h"

/* Whether CODE is just one x86 instruction that scans for a set bit, as Linux's __ffs and fls are.
   If so, DECODED is what its one output holds. */
bool decode_bit_scan(function_view &view, const gasm *code, decoded_operation *decoded);

/* As the assembler and the linker see it. */
const char *symbol_of(tree decl);

/* The symbols that a translation unit's `asm` statements may name.  Such a symbol should be marked
   `used`, but often works without. */
class assembly_words
{
  public:
    /* Reads every `asm` outside functions. */
    assembly_words();

    void add_body(function *body);
    bool has_word(const char *word);
    bool mentions(tree decl);

  private:
    void add_text(const char *text);

    hash_set<tree> identifiers;
};

/* Whether DECL is public, and the `asm` statements outside functions name it and say `.weak`. */
bool may_be_weakened(tree decl);

#endif
