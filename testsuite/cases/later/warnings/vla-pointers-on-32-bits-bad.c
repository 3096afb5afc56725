/* flags: -m32 -Wvla-larger-than=256 */
/* count = 65 takes 260 bytes. */
void sort(void **items, int count);
void arrange(int count)
{
  if (count <= 0 || count > 65)
    return;
  void *items[count]; /* warn: vla-larger-than */
  sort(items, count);
}
