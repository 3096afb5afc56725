/* A finding is one result, with its note; a withdrawn warning is none. */
/* { dg-do compile { target gcc>=13 } } */
/* { dg-options "-O2 -Wall -fdiagnostics-format=sarif-stderr" } */
/* { dg-prune-output ".+" } */
#include <string.h>

int table[4];

int look_up(unsigned i)
{
    return i > 4 ? 0 : table[i];
}

void read_firmware_data(char *to)
{
    memcpy(to, (const void *)0x400, 100);
}

/* { dg-final { scan-messages-times {"ruleId"} 1 } } */
/* { dg-final { scan-messages {"ruleId": "-Warray-bounds=".*"startLine": 11.*"relatedLocations".*may be 4, which passes} } } */
