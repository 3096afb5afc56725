/* GCC's own VRP drops no check on the strength of the plugin's ranges. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-additional-options "-fplugin-arg-ranger-builtin=keep" } */
#include "checks-keeps-unnamed.c"
