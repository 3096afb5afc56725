#include "plugin/program/resolution.h"

#include "plugin/read/assembly.h"

#include "opts.h"
#include "toplev.h"

namespace
{

FILE *open_resolution_file()
{
    for (unsigned i = 0; i < save_decoded_options_count; i++)
        if (save_decoded_options[i].opt_index == OPT_fresolution_)
            return fopen(save_decoded_options[i].arg, "r");
    return nullptr;
}

} // namespace

/* A symbol's line ends in its resolution and its name. */
resolution::resolution()
{
    FILE *file = in_lto_p ? open_resolution_file() : nullptr;
    if (!file)
        return;
    char *line = nullptr;
    size_t capacity = 0;
    while (getline(&line, &capacity, file) > 0) {
        for (const char *kind : {" RESOLVED_EXEC ", " RESOLVED_DYN "}) {
            if (const char *found = strstr(line, kind)) {
                const char *symbol = found + strlen(kind);
                foreign.add(get_identifier_with_length(symbol, strcspn(symbol, "\n")));
            }
        }
    }
    free(line);
    fclose(file);
}

bool resolution::is_diverted(tree decl)
{
    tree symbol = foreign.is_empty() ? NULL_TREE : maybe_get_identifier(symbol_of(decl));
    return symbol && foreign.contains(symbol);
}
