/* Each byte grows to at most two, so the output stays within twice the input. */
#include <stdint.h>

void dead(void);
void live(void);

int escape(const uint8_t *text, int length, uint8_t *out)
{
    int written = 0;
    for (int i = 0; i < length; i++) {
        if (text[i] == '\\')
            out[written++] = '\\';
        if (written >= 2 * length)
            dead();
        if (written == 2 * length - 1)
            live();
        out[written++] = text[i];
    }
    return written;
}
