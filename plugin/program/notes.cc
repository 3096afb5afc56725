#include "plugin/program/notes.h"

#include "cgraph.h"

namespace
{

const char *const attribute_names[] = {
    "ranger survey", "ranger warnings", "ranger summary", "ranger parameter", "ranger members",
};

void add_attribute(tree decl, note_kind kind, tree value)
{
    DECL_ATTRIBUTES(decl) =
        tree_cons(get_identifier(attribute_names[kind]), value, DECL_ATTRIBUTES(decl));
}

} // namespace

note::note(tree decl, note_kind kind, tree about)
{
    tree found = lookup_attribute(attribute_names[kind], DECL_ATTRIBUTES(decl));
    while (found && about && TREE_PURPOSE(TREE_VALUE(found)) != about)
        found = lookup_attribute(attribute_names[kind], TREE_CHAIN(found));
    if (!found)
        return;
    subject = TREE_PURPOSE(TREE_VALUE(found));
    char *end = nullptr;
    for (const char *text = TREE_STRING_POINTER(TREE_VALUE(TREE_VALUE(found)));; text = end) {
        const int64_t word = strtoll(text, &end, 10);
        if (end == text)
            break;
        words_add(&list, word);
    }
}

note::~note()
{
    arena_release(&memory);
}

/* Text is compact, can be read in a dump, and does not depend on the host's byte order. */
tree note::attribute_value() const
{
    auto_vec<char, 256> text;
    for (unsigned i = 0; i < list.words.count; i++) {
        char digits[sizeof " -9223372036854775808"];
        snprintf(digits, sizeof digits, i ? " %" PRId64 : "%" PRId64, list.words.items[i]);
        for (const char *each = digits; *each; each++)
            text.safe_push(*each);
    }
    text.safe_push('\0');
    return build_tree_list(subject, build_string(text.length(), text.address()));
}

void note::attach(tree decl, note_kind kind) const
{
    add_attribute(decl, kind, attribute_value());
}

void note::attach_to_all_functions(note_kind kind) const
{
    tree value = attribute_value();
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        add_attribute(node->decl, kind, value);
}

bool has_note(tree decl, note_kind kind)
{
    return lookup_attribute(attribute_names[kind], DECL_ATTRIBUTES(decl));
}
