/* flags: -Wall */
/* Safe: a full buffer is emptied before the store. */
void flush(const char *bytes, int count);
int next_byte(void);

void pump(void)
{
  char pending[32];
  int used = 0;
  for (int c; (c = next_byte()) >= 0;) {
    if (used >= 32) {
      flush(pending, used);
      used = 0;
    }
    pending[used++] = c;
  }
  flush(pending, used);
}
