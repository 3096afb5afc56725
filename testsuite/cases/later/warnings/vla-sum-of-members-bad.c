/* flags: -Wvla-larger-than=512 */
/* The two bytes and the header come to 513. */
#include <stddef.h>

struct header { unsigned char key_length, value_length; };
void use(void *area, size_t bytes);

static size_t record_size(const struct header *h)
{
  return 3 + h->key_length + h->value_length;
}

void load(const struct header *h)
{
  char record[record_size(h)]; /* warn: vla-larger-than */
  use(record, sizeof record);
}
