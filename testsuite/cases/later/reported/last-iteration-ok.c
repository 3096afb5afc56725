/* flags: -Wall */
/* Safe: the last iteration has room for its nul, or nothing shows how many there are. */
#include <stdio.h>
#include <stdlib.h>

void put(const char *text);
struct hash { int kind; char text[32 + 1]; int flags; };

void on_heap(const unsigned char *bytes, size_t count)
{
  char *text = malloc(2 * count + 1);
  if (!text)
    return;
  for (size_t k = 0; k < count; k++)
    sprintf(&text[k * 2], "%02x", bytes[k]);
  put(text);
}

void in_member(struct hash *h, const unsigned char *bytes)
{
  for (unsigned k = 0; k != 16; ++k)
    sprintf(h->text + k * 2, "%02X", bytes[k]);
}

void two_pointers(const unsigned char *bytes)
{
  char text[18 + 1], *at = text;
  for (const unsigned char *b = bytes; b < bytes + 6; b++, at += 3)
    sprintf(at, "%02x:", *b);
  put(text);
}

void counting_down(const unsigned char *bytes)
{
  char text[64 + 1];
  int left = 32, used = 0;
  while (left--)
    used += sprintf(text + used, "%02x", *bytes++);
  put(text);
}

void tested_last(const unsigned *words)
{
  char text[40 + 1];
  int k = 0;
  do
    sprintf(text + 8 * k, "%08x", words[k]);
  while (++k <= 4);
  put(text);
}

void up_to_a_limit(const unsigned char *bytes, int count)
{
  char text[16 + 1];
  if (count > 8)
    count = 8;
  for (int k = 0; k < count; k++)
    sprintf(text + 2 * k, "%02x", bytes[k]);
  put(text);
}

void bounded(const unsigned char *bytes)
{
  char text[40 + 1];
  for (int k = 0; k < 20; k++)
    snprintf(text + 2 * k, 3, "%02x", bytes[k]);
  put(text);
  char *at = text;
  for (int k = 0; k < 20; k++)
    at += snprintf(at, text + sizeof text - at, "%02x", bytes[k]);
  put(text);
}

void to_hex(char *out, const unsigned char *bytes, size_t count)
{
  for (size_t k = 0; k < count; k++)
    out += sprintf(out, "%02x", bytes[k]);
}

void loop_in_helper(const unsigned char *bytes)
{
  char longer[65], text[32 + 1];
  to_hex(longer, bytes, 32);
  to_hex(text, bytes, 16);
  put(longer);
  put(text);
}

static void put_byte(char *out, unsigned char byte)
{
  sprintf(out, "%02x", byte);
}

void loop_in_caller(const unsigned char *bytes)
{
  char text[40 + 1];
  for (int k = 0; k < 20; k++)
    put_byte(text + 2 * k, bytes[k]);
  put(text);
}

static char *add_byte(char *out, unsigned char byte)
{
  return out + sprintf(out, "%02x", byte);
}

void helper_moves_pointer(const unsigned char *bytes)
{
  char text[40 + 1], *at = text;
  for (int k = 0; k < 20; k++)
    at = add_byte(at, bytes[k]);
  put(text);
}

static int print_byte(char *out, unsigned char byte)
{
  return sprintf(out, "%02x", byte);
}

void helper_gives_length(const unsigned char *bytes)
{
  char text[40 + 1], *at = text;
  for (int k = 0; k < 20; k++)
    at += print_byte(at, bytes[k]);
  put(text);
}

void separator_left_out(const unsigned char *bytes)
{
  char text[18];
  for (int k = 0; k < 6; k++)
    sprintf(text + 3 * k, k < 5 ? "%02x:" : "%02x", bytes[k]);
  put(text);
  for (int k = 0; k < 6; k++)
    if (k < 5)
      sprintf(text + 3 * k, "%02x:", bytes[k]);
  put(text);
}

void stops_in_time(const unsigned char *bytes, unsigned char count)
{
  char text[16], *at = text;
  for (int k = 0; k < 20; k++) {
    if (at + 3 > text + sizeof text)
      break;
    at += sprintf(at, "%02x", bytes[k]);
  }
  put(text);
  for (int k = 0; k < count; k++)
    sprintf(text + 2 * k, "%02x", bytes[k]);
  put(text);
}

static void put_if_room(char *out, const char *end, unsigned char byte)
{
  if (end - out >= 3)
    sprintf(out, "%02x", byte);
}

void helper_has_guard(const unsigned char *bytes)
{
  char text[40];
  for (int k = 0; k < 20; k++)
    put_if_room(text + 2 * k, text + sizeof text, bytes[k]);
  put(text);
}
