/* Every element of the file-local array is 0 or was stored clamped to 100. */
#include <stdint.h>

void dead(void);
void live(void);

static uint8_t volumes[16];

void set_volume(unsigned channel, unsigned volume)
{
    volumes[channel & 15] = volume > 100 ? 100 : volume;
}

unsigned volume_of(unsigned channel)
{
    unsigned volume = volumes[channel & 15];
    if (volume > 100)
        dead();
    if (volume == 100)
        live();
    return volume;
}
