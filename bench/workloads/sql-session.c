/* sql-session FILE: runs the statements in FILE on a database in memory, and prints each row. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include <sqlite3.h>

static int print_row(void *unused, int count, char **values, char **names)
{
    (void)unused;
    (void)names;
    for (int i = 0; i < count; i++)
        printf("%s%c", values[i] ? values[i] : "NULL", i + 1 < count ? '|' : '\n');
    return 0;
}

int main(int argc, char **argv)
{
    static char script[1 << 16];
    if (argc != 2)
        errx(EXIT_FAILURE, "usage: sql-session FILE");
    FILE *file = fopen(argv[1], "rb");
    if (!file)
        err(EXIT_FAILURE, "%s", argv[1]);
    if (fread(script, 1, sizeof script, file) == sizeof script || ferror(file))
        errx(EXIT_FAILURE, "%s is unreadable, or not under %zu bytes", argv[1], sizeof script);
    fclose(file);

    sqlite3 *database = NULL;
    if (sqlite3_open(":memory:", &database) != SQLITE_OK ||
        sqlite3_exec(database, script, print_row, NULL, NULL) != SQLITE_OK)
        errx(EXIT_FAILURE, "%s: %s", argv[1], sqlite3_errmsg(database));
    return sqlite3_close(database) != SQLITE_OK;
}
