/* flags: -Wall */
/* The last iteration has no room for its nul. */
#include <stdio.h>
#include <stdlib.h>

void put(const char *text);
struct hash { int kind; char text[32]; int flags; };

void on_heap(const unsigned char *bytes, size_t count)
{
  char *text = malloc(2 * count);
  if (!text)
    return;
  for (size_t k = 0; k < count; k++)
    sprintf(&text[k * 2], "%02x", bytes[k]); /* warn: format-overflow */
  put(text);
}

void in_member(struct hash *h, const unsigned char *bytes)
{
  for (unsigned k = 0; k != 16; ++k)
    sprintf(h->text + k * 2, "%02X", bytes[k]); /* warn: format-overflow */
}

void two_pointers(const unsigned char *bytes)
{
  char text[18], *at = text;
  for (const unsigned char *b = bytes; b < bytes + 6; b++, at += 3)
    sprintf(at, "%02x:", *b); /* warn: format-overflow */
  put(text);
}

void counting_down(const unsigned char *bytes)
{
  char text[64];
  int left = 32, used = 0;
  while (left--)
    used += sprintf(text + used, "%02x", *bytes++); /* warn: format-overflow */
  put(text);
}

void tested_last(const unsigned *words)
{
  char text[40];
  int k = 0;
  do
    sprintf(text + 8 * k, "%08x", words[k]); /* warn: format-overflow */
  while (++k <= 4);
  put(text);
}

void up_to_a_limit(const unsigned char *bytes, int count)
{
  char text[16];
  if (count > 8)
    count = 8;
  for (int k = 0; k < count; k++)
    sprintf(text + 2 * k, "%02x", bytes[k]); /* warn: format-overflow */
  put(text);
}

void bounded(const unsigned char *bytes)
{
  char text[40];
  for (int k = 0; k < 20; k++)
    snprintf(text + 2 * k, 3, "%02x", bytes[k]); /* warn: format-truncation */
  put(text);
  char *at = text;
  for (int k = 0; k < 20; k++)
    at += snprintf(at, text + sizeof text - at, "%02x", bytes[k]); /* warn: format-truncation */
  put(text);
}

void to_hex(char *out, const unsigned char *bytes, size_t count)
{
  for (size_t k = 0; k < count; k++)
    out += sprintf(out, "%02x", bytes[k]); /* warn: format-overflow */
}

void loop_in_helper(const unsigned char *bytes)
{
  char longer[65], text[32];
  to_hex(longer, bytes, 32);
  to_hex(text, bytes, 16);
  put(longer);
  put(text);
}

static void put_byte(char *out, unsigned char byte)
{
  sprintf(out, "%02x", byte); /* warn: format-overflow */
}

void loop_in_caller(const unsigned char *bytes)
{
  char text[40];
  for (int k = 0; k < 20; k++)
    put_byte(text + 2 * k, bytes[k]);
  put(text);
}

static char *add_byte(char *out, unsigned char byte)
{
  return out + sprintf(out, "%02x", byte); /* warn: format-overflow */
}

void helper_moves_pointer(const unsigned char *bytes)
{
  char text[40], *at = text;
  for (int k = 0; k < 20; k++)
    at = add_byte(at, bytes[k]);
  put(text);
}

static int print_byte(char *out, unsigned char byte)
{
  return sprintf(out, "%02x", byte); /* warn: format-overflow */
}

void helper_gives_length(const unsigned char *bytes)
{
  char text[40], *at = text;
  for (int k = 0; k < 20; k++)
    at += print_byte(at, bytes[k]);
  put(text);
}
