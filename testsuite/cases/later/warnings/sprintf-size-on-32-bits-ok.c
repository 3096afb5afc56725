/* flags: -Wformat-overflow=2 -m32 */
/* Safe: a size_t has at most eight hex digits here. */

typedef __SIZE_TYPE__ size_t;
typedef __UINT64_TYPE__ uint64_t;

int sprintf(char *out, const char *format, ...);
void emit(const char *text);

void show_chunk_header(size_t length)
{
  char header[8 + 2 + 1];
  sprintf(header, "%zx\r\n", length);
  emit(header);
}
