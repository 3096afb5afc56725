/* flags: -m32 -Wvla-larger-than=256 */
/* Safe: 64 pointers take 256 bytes here. */
void sort(void **items, int count);
void arrange(int count)
{
  if (count <= 0 || count > 64)
    return;
  void *items[count];
  sort(items, count);
}
