/* flags: -Wformat-overflow=2 -m32 */
/* A 64-bit offset has up to sixteen hex digits. */

typedef __SIZE_TYPE__ size_t;
typedef __UINT64_TYPE__ uint64_t;

int sprintf(char *out, const char *format, ...);
void emit(const char *text);

void show_chunk_header(uint64_t length)
{
  char header[8 + 2 + 1];
  sprintf(header, "%llx\r\n", length); /* warn: format-overflow */
  emit(header);
}
