/* WavPack: encodes stereo sound without loss. */
#include "../inputs.h"
#include "wavpack.h"

enum { SAMPLES = 400000 };

static int put(void *user, void *data, int32_t size)
{
    note_bytes(data, size);
    return 1;
}

int main(void)
{
    int16_t *sound = make_sound(SAMPLES + 3);
    int32_t *pairs = malloc(2 * SAMPLES * sizeof *pairs);
    for (size_t i = 0; i < SAMPLES; i++)
        pairs[2 * i] = sound[i], pairs[2 * i + 1] = sound[i + 3];
    WavpackContext *encoder = WavpackOpenFileOutput(put, NULL, NULL);
    WavpackConfig config = {.bytes_per_sample = 2,
                            .bits_per_sample = 16,
                            .channel_mask = 3,
                            .num_channels = 2,
                            .sample_rate = 44100};
    NEED(WavpackSetConfiguration(encoder, &config, SAMPLES) && WavpackPackInit(encoder));
    NEED(WavpackPackSamples(encoder, pairs, SAMPLES) && WavpackFlushSamples(encoder));
    return finish();
}
