/* A size is the same size, however its loads are spelled. */
/* { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -fno-partial-inlining" } */
/* { dg-additional-options "-fplugin-arg-ranger-disable=loops" } */
/* { dg-needs-plugin } */
#include "sizes.h"

/* { dg-final { scan-assembler-not {assert_fail|abort} { target gcc>=12 } } } */
/* { dg-final { scan-assembler-not {(call|bl)\s+\S*replacement_assert} } } */
