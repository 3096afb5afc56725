/* flags: -Wall */
/* Safe: this value is narrow, so the helper's wide branch is dead. */
struct narrow { int is_wide; int low; };
struct wide { struct narrow base; int high; };

void publish(const struct narrow *value);

static inline int top_of(const struct narrow *value)
{
  return value->is_wide ? ((const struct wide *)value)->high : 0;
}

int publish_small(int low)
{
  struct narrow value = {0, low};
  publish(&value);
  return top_of(&value);
}
