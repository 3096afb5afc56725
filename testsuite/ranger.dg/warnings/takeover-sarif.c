/* In SARIF a warning has its option as the rule, and its notes as related locations. */
/* { dg-do compile { target gcc>=13 } } */
/* { dg-options "-O2 -Wall -fdiagnostics-format=sarif-stderr" } */
/* { dg-prune-output "" } */
char text[3];

void show(unsigned char n)
{
    __builtin_sprintf(text, "\"%d", n);
}
/* { dg-final { scan-messages-times "ruleId\": \"-Wformat-overflow=" 1 } } */
/* { dg-final { scan-messages "relatedLocations.*255 needs 3 bytes" } } */
