/* flags: -Wformat-truncation=1 */
/* A name of 20 characters needs 33 bytes. */
#include <dirent.h>
#include <stdio.h>
#include <string.h>

void visit(const char *path);

void each_process(DIR *proc)
{
  struct dirent *entry;
  while ((entry = readdir(proc)) != NULL) {
    char path[32];
    if (entry->d_name[0] == '.' || strlen(entry->d_name) > 20)
      continue;
    snprintf(path, sizeof path, "/proc/%s/statm", entry->d_name); /* warn: format-truncation */
    visit(path);
  }
}
