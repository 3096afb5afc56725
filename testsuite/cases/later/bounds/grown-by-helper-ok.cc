/* flags: -Wall */
/* Safe: the helper adds the element that is then set. */
#include <vector>

void add_slot(std::vector<int> &slots);

void append(std::vector<int> &slots, int value)
{
  const std::size_t old_size = slots.size();
  add_slot(slots);
  slots[old_size] = value;
}
