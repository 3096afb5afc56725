#include "plugin/read/assembly.h"

#include "cgraph.h"

namespace
{

struct bit_scan {
    const char *mnemonic;
    opcode code;
    /* A zero leaves the destination as it was.  Otherwise the result depends on the processor. */
    bool keeps_destination;
};

/* A processor without tzcnt runs it as bsf.  Likewise lzcnt as bsr, which is why that is left out.
 */
const bit_scan bit_scans[] = {{"bsf", OP_CTZ, true},
                              {"bsr", OP_LOG2, true},
                              {"rep;bsf", OP_CTZ, false},
                              {"repbsf", OP_CTZ, false},
                              {"tzcnt", OP_CTZ, false}};

bool has_att_syntax()
{
#ifdef ix86_asm_dialect
    return ix86_asm_dialect == ASM_ATT;
#else
    return false;
#endif
}

/* Moves TEXT past WORD, if that comes next.  White space does not count. */
bool skip(const char **text, const char *word)
{
    const char *rest = *text;
    for (; *word; word++) {
        while (ISSPACE(*rest))
            rest++;
        if (*rest++ != *word)
            return false;
    }
    while (ISSPACE(*rest))
        rest++;
    *text = rest;
    return true;
}

/* Whether TEXT is MNEMONIC from operand 1 to operand 0, and reads all the bits of its source. */
bool is_instruction(const char *text, const char *mnemonic, unsigned source_bits,
                    unsigned result_bits)
{
    if ((source_bits != 32 && source_bits != 64) || !skip(&text, mnemonic))
        return false;
    skip(&text, source_bits == 64 ? "q" : "l");
    return skip(&text, "%1,") &&
           ((source_bits == result_bits && skip(&text, "%0")) ||
            (source_bits == 64 && result_bits >= 32 && skip(&text, "%q0"))) &&
           !*text;
}

bool has_constraint(tree operand, const char *letters)
{
    const char *constraint = TREE_STRING_POINTER(TREE_VALUE(TREE_PURPOSE(operand)));
    return !constraint[strspn(constraint, letters)];
}

/* The node of an integer that fills its register; otherwise null. */
ir_node *whole_integer(function_view &view, tree operand)
{
    tree type = TREE_TYPE(TREE_VALUE(operand));
    return INTEGRAL_TYPE_P(type) && type_has_mode_precision_p(type)
               ? view.node_for(TREE_VALUE(operand))
               : nullptr;
}

/* What the destination, of TYPE, holds before CODE runs. */
ir_node *old_destination(function_view &view, const gasm *code, const range_type *type)
{
    tree input = gimple_asm_ninputs(code) == 2 ? gimple_asm_input_op(code, 1) : NULL_TREE;
    ir_node *value = input && has_constraint(input, "0") ? whole_integer(view, input) : nullptr;
    if (!value || !ir_is_number(value) || value->op.type->precision != type->precision)
        return unknown_value(type);
    return ir_make_constant(irange_cast(value->known, type), nullptr);
}

bool is_word_letter(char letter)
{
    return ISIDNUM(letter) || static_cast<unsigned char>(letter) > SCHAR_MAX;
}

/* Moves TEXT past its first word.  Null if it has none. */
tree take_word(const char **text)
{
    while (**text && !is_word_letter(**text))
        ++*text;
    const char *start = *text;
    while (is_word_letter(**text))
        ++*text;
    return *start ? get_identifier_with_length(start, *text - start) : NULL_TREE;
}

} // namespace

bool decode_bit_scan(function_view &view, const gasm *code, decoded_operation *decoded)
{
    if (!has_att_syntax() || gimple_asm_volatile_p(code) || gimple_vuse(code) ||
        gimple_asm_noutputs(code) != 1 || !gimple_asm_ninputs(code))
        return false;
    tree output = gimple_asm_output_op(code, 0), input = gimple_asm_input_op(code, 0);
    const ir_node *result = whole_integer(view, output);
    ir_node *source = whole_integer(view, input);
    if (!result || !source || !has_constraint(output, "=&r") || !has_constraint(input, "rm"))
        return false;
    const range_type *type = result->op.type;
    for (const bit_scan &scan : bit_scans) {
        if (!is_instruction(gimple_asm_string(code), scan.mnemonic, source->op.type->precision,
                            type->precision))
            continue;
        ir_node *at_zero =
            scan.keeps_destination ? old_destination(view, code, type) : unknown_value(type);
        *decoded = {{type, scan.code, OVERFLOW_WRAPS}, 2, {source, at_zero}, true};
        return true;
    }
    return false;
}

const char *symbol_of(tree decl)
{
    return targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl)));
}

void assembly_words::add_text(const char *text)
{
    while (tree word = take_word(&text))
        identifiers.add(word);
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
         each = static_cast<asm_node *>(each->next)) {
        tree text =
            TREE_CODE(each->asm_str) == ASM_EXPR ? ASM_STRING(each->asm_str) : each->asm_str;
        if (TREE_CODE(text) == STRING_CST)
            add_text(TREE_STRING_POINTER(text));
    }
}

bool assembly_words::has_word(const char *word)
{
    return !identifiers.is_empty() && identifiers.contains(get_identifier(word));
}

bool assembly_words::mentions(tree decl)
{
    if (identifiers.is_empty())
        return false;
    if (DECL_NAME(decl) && identifiers.contains(DECL_NAME(decl)))
        return true;
    if (!DECL_ASSEMBLER_NAME_SET_P(decl))
        return false;
    /* A symbol with a dot or a dollar sign in it is several words. */
    const char *symbol = symbol_of(decl);
    while (tree word = take_word(&symbol))
        if (!identifiers.contains(word))
            return false;
    return true;
}

bool may_be_weakened(tree decl)
{
    /* GCC drops the statements once it has written them out. */
    static assembly_words outside_functions;
    static const bool says_weak = outside_functions.has_word("weak");
    return TREE_PUBLIC(decl) && outside_functions.mentions(decl) && says_weak;
}
