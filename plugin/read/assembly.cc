#include "plugin/read/assembly.h"

#include "plugin/read/program.h"

void assembly_words::add_text(const char *text)
{
    while (*text) {
        size_t length = 0;
        while (ISIDNUM(text[length]) || static_cast<unsigned char>(text[length]) > SCHAR_MAX)
            length++;
        if (length)
            identifiers.add(get_identifier_with_length(text, length));
        text += MAX(length, 1);
    }
}

void assembly_words::add_body(function *body)
{
    basic_block block;
    FOR_EACH_BB_FN (block, body)
        for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
            if (const gasm *code = dyn_cast<gasm *>(gsi_stmt(at)))
                add_text(gimple_asm_string(code));
}

assembly_words::assembly_words()
{
    for (asm_node *each = symtab->first_asm_symbol(); each;
         each = static_cast<asm_node *>(each->next))
        if (TREE_CODE(each->asm_str) == STRING_CST)
            add_text(TREE_STRING_POINTER(each->asm_str));
    cgraph_node *node;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
        if (function *body = body_of(node))
            add_body(body);
}

bool assembly_words::mentions(tree decl)
{
    if (identifiers.is_empty())
        return false;
    if (DECL_NAME(decl) && identifiers.contains(DECL_NAME(decl)))
        return true;
    if (!DECL_ASSEMBLER_NAME_SET_P(decl))
        return false;
    tree symbol = maybe_get_identifier(
        targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME_RAW(decl))));
    return symbol && identifiers.contains(symbol);
}
