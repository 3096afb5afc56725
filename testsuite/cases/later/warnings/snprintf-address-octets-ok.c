/* flags: -Wformat-truncation=2 -D_FORTIFY_SOURCE=2 */
/* Safe: four octets, a prefix of at most 32 and the nul take 19 bytes. */
#include <stdint.h>
#include <stdio.h>

void emit(const char *text);

void show_route(uint32_t address, uint32_t mask)
{
  char text[19];
  int prefix = 0;
  for (; mask & 0x80000000u; mask <<= 1)
    prefix++;
  snprintf(text, sizeof text, "%u.%u.%u.%u/%d", address >> 24, address >> 16 & 255, address >> 8 & 255, address & 255, prefix);
  emit(text);
}
