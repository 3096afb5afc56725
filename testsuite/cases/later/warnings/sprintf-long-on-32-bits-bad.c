/* flags: -m32 -Wformat-overflow=2 */
/* ULONG_MAX needs 11 bytes. */
int sprintf(char *out, const char *format, ...);
void emit(const char *text);
void show_size(unsigned long size)
{
  char text[10];
  sprintf(text, "%lu", size); /* warn: format-overflow */
  emit(text);
}
