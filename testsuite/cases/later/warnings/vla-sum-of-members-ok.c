/* flags: -Wvla-larger-than=512 */
/* Safe: the two bytes and the header come to 512. */
#include <stddef.h>

struct header { unsigned char key_length, value_length; };
void use(void *area, size_t bytes);

static size_t record_size(const struct header *h)
{
  return 2 + h->key_length + h->value_length;
}

void load(const struct header *h)
{
  char record[record_size(h)];
  use(record, sizeof record);
}
