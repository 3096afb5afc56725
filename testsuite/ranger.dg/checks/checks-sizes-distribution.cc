/* The same under the flags of distributions, where pointers wrap and any store may alias. */
/* { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -fno-partial-inlining" } */
/* { dg-additional-options "-fplugin-arg-ranger-disable=loops" } */
/* { dg-additional-options "-fno-strict-aliasing -fno-strict-overflow -fPIE" } */
/* { dg-additional-options "-fno-delete-null-pointer-checks" } */
/* { dg-additional-options "-ftrivial-auto-var-init=zero" { target gcc>=12 } } */
/* { dg-needs-plugin } */
#include "sizes.h"

/* { dg-final { scan-assembler-not {assert_fail|abort} { target gcc>=12 } } } */
/* GCC 11 keeps one in take_pairs. */
/* { dg-final { scan-assembler-times {(?:call|bl)\s+\S*replacement_assert} 1 { target gcc==11 } } } */
