/* The symbols that a translation unit's `asm` statements may name.  Such a symbol should be marked
   `used`, but often works without. */
#ifndef RANGER_ASSEMBLY_H
#define RANGER_ASSEMBLY_H

#include "plugin/compat.h"

class assembly_words
{
  public:
    /* Reads every `asm`, inside functions and outside. */
    assembly_words();

    bool mentions(tree decl);

  private:
    void add_text(const char *text);
    void add_body(function *body);

    hash_set<tree> identifiers;
};

#endif
