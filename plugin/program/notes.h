/* Notes carry what one step of LTO has found out to the next.  A note is a list of words, in an
   attribute of a function or a variable that no source can spell.  GCC streams it with the
   declaration into every partition that refers to it, copies it to clones, and otherwise ignores
   it. */
#ifndef RANGER_PLUGIN_PROGRAM_NOTES_H
#define RANGER_PLUGIN_PROGRAM_NOTES_H

#include "plugin/compat.h"

enum note_kind {
    /* On a function: what plugin/read/survey.h has found in its unit, or in the whole program. */
    NOTE_SURVEY,
    /* On a function: the settings under which its calls have had their warnings. */
    NOTE_WARNINGS,
    /* On a function: what it returns and stores.  The subject is that function, and not a clone. */
    NOTE_SUMMARY,
    /* On a function: the range of a parameter, whose name is the subject. */
    NOTE_PARAMETER,
    /* On a variable: the ranges of its members, initial values included. */
    NOTE_MEMBERS,
};

class note
{
  public:
    note() = default;
    /* DECL's newest note of that KIND; if ABOUT is given, the newest with that subject. */
    note(tree decl, note_kind kind, tree about = NULL_TREE);
    ~note();
    note(const note &) = delete;

    bool exists() const
    {
        return list.words.count;
    }

    void attach(tree decl, note_kind kind) const;
    void attach_to_all_functions(note_kind kind) const;

    arena memory = {};
    word_list list = {&memory, {}, 0};
    tree subject = NULL_TREE;

  private:
    tree attribute_value() const;
};

bool has_note(tree decl, note_kind kind);

#endif
