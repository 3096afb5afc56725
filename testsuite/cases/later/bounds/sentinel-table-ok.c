/* flags: -Wall */
/* Safe: the table ends with a null name long before the generous limit. */
struct option { const char *name; int letter; };

extern void describe(const char *name);
static const struct option options[] = {{"all", 'a'}, {"long", 'l'}, {0, 0}};

void describe_options(void)
{
  for (int i = 0; i < 100 && options[i].name; i++)
    describe(options[i].name);
}
