/* flags: -m32 -Wformat-overflow=2 */
/* Safe: an unsigned long has at most 10 digits here. */
int sprintf(char *out, const char *format, ...);
void emit(const char *text);
void show_size(unsigned long size)
{
  char text[11];
  sprintf(text, "%lu", size);
  emit(text);
}
