#include "plugin/cxx-library.h"

bool is_named(tree name, const char *word)
{
    const char *text = name && TREE_CODE(name) == IDENTIFIER_NODE ? IDENTIFIER_POINTER(name) : "";
    const size_t length = strlen(word);
    return strncmp(text, word, length) == 0 && (!text[length] || text[length] == '<');
}

bool is_of_cxx_library(tree decl)
{
    tree outermost = NULL_TREE;
    for (tree scope = DECL_CONTEXT(decl); scope && TREE_CODE(scope) != TRANSLATION_UNIT_DECL;
         scope = TYPE_P(scope)   ? TYPE_CONTEXT(scope)
                 : DECL_P(scope) ? DECL_CONTEXT(scope)
                                 : NULL_TREE)
        if (TREE_CODE(scope) == NAMESPACE_DECL && !is_named(DECL_NAME(scope), "::"))
            outermost = DECL_NAME(scope);
    return (is_named(outermost, "std") || is_named(outermost, "__gnu_cxx")) &&
           DECL_IN_SYSTEM_HEADER(decl);
}

tree library_class_of(const gimple *statement)
{
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    if (!callee || TREE_CODE(TREE_TYPE(callee)) != METHOD_TYPE ||
        !gimple_call_num_args(statement) || !is_of_cxx_library(callee))
        return NULL_TREE;
    return TYPE_MAIN_VARIANT(TYPE_METHOD_BASETYPE(TREE_TYPE(callee)));
}
