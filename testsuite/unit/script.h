/* A small language like C, for writing a function together with the answers expected of it.

       int n, m;  uint i = 0;        parameters, and a variable
       i = uint(n) + min(i, 3);      a type converts; an operator's name applies it
       i = any(uint);                differs at each execution
       wrapping(n + m)  overflows(n - m)     another rule for one operator; the built-in's flag
       if, else, while, for, break, continue, return         a loop has braces; `true` never ends
       switch (n) { case 1, 4 to 6: ...  default: ... }      one statement each; no fall-through
       assume n > 0;
       check i < n;  checked(n + m)  a branch to a call that never returns; overflow that traps
       i = load(uint, p);  store(p, i);      the address is the statement's last operand
       range n + 1: [2, +INF];       ranger_at; the known bits may be left out
       holds i < 9;  open i < 8;     ranger_holds says true; it says unknown
       never n == 0;  maybe n == 1;  a branch that ranger_of decides; one that it does not

   The types are int, uint, long, ulong, byte, bool, i128, u128, ptr, float and double.  A literal
   takes the type of the other operand.  Signed overflow is undefined, and so is that of pointers.
 */
#ifndef RANGER_SCRIPT_H
#define RANGER_SCRIPT_H

#include "testsuite/unit/claims.h"

typedef struct script_options {
    /* A long and a pointer have twice as many. */
    unsigned int_bits;
    bool swaps_signs;
    /* Each loop gets a preheader and a latch with one successor, as GCC's loop passes need. */
    bool has_simple_loops;
} script_options;

typedef struct expectation {
    question q;
    /* The range's text, or else the orders. */
    const char *values;
    relation orders;
} expectation;

typedef VECTOR(expectation) expectation_list;

/* Begins FUNCTION and leaves it to be finished.  A malformed script ends the program. */
expectation_list script_read(host_function *function, const char *text, script_options options);

#endif
