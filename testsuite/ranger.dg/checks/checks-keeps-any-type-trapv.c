/* The same under -ftrapv alone, whose checks in loops are also hidden from GCC. */
/* { dg-do assemble } */
/* { dg-options "-O3 -ftrapv -Wno-psabi" } */
#include "checks-keeps-any-type.c"
