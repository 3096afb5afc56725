/* `explain` names the variables of a line, their ranges and orders, and the lines that made them. */
/* { dg-options "-O0 -fplugin-arg-ranger-explain=explain.c:13 -fplugin-arg-ranger-explain=interface/explain.c:15" } */
/* { dg-additional-options "-fplugin-arg-ranger-explain=explain.c:16 -fplugin-arg-ranger-explain=plain.c:13" } */
struct list { int length; };
void use(const char *, int, int);

void walk(struct list *list, const char *word, int n)
{
    if (n < 1 || n > 100 || __builtin_strlen(word) > 7)
        return;
    if (n != 50)
        for (int i = 0; i < n; i++)
            use(word, i, n);
    if (n > 200)
        use(word, 0, n);
    list->length = 2 * n;
}
/* { dg-prune-output "^At top level" } */
/* { dg-final { scan-messages "13:.*'n' is in .1, 49. or .51, 100. here, from .*the test at line 9" } } */
/* { dg-final { scan-messages "13:.*'i' is in .0, 99. here, from the loop at line 12" } } */
/* { dg-final { scan-messages "13:.*'i' is less than 'n' here" } } */
/* { dg-final { scan-messages "13:.*the string at 'word' has a length of up to 7" } } */
/* { dg-final { scan-messages "15:.*this line is never reached" } } */
/* { dg-final { scan-messages "16:.*'list->length' is in .2, 200. after this" } } */
/* { dg-final { scan-messages "no code at line 13 of 'plain.c'" } } */
