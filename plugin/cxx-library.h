/* Recognises the classes and functions of the C++ library by their names. */
#ifndef RANGER_PLUGIN_CXX_LIBRARY_H
#define RANGER_PLUGIN_CXX_LIBRARY_H

#include "plugin/compat.h"

/* NAME may be null, and may have gained its template arguments. */
bool is_named(tree name, const char *word);
/* Whether DECL belongs to the C++ library. */
bool is_of_cxx_library(tree decl);
/* The class of the member function that STATEMENT calls, if that is the library's; or null. */
tree library_class_of(const gimple *statement);

#endif
