/* Opus in fixed point: encodes and decodes sound in its hybrid mode. */
#include "../inputs.h"
#include "opus.h"

enum { RATE = 48000, FRAMES = 60, LENGTH = 960 };

int main(void)
{
    int16_t *sound = make_sound(FRAMES * LENGTH), out[LENGTH];
    OpusEncoder *encoder = opus_encoder_create(RATE, 1, OPUS_APPLICATION_VOIP, NULL);
    OpusDecoder *decoder = opus_decoder_create(RATE, 1, NULL);
    opus_encoder_ctl(encoder, OPUS_SET_BITRATE(32000));
    for (size_t i = 0; i < FRAMES; i++) {
        unsigned char packet[1500];
        int size = opus_encode(encoder, sound + i * LENGTH, LENGTH, packet, sizeof packet);
        NEED(size > 0 && opus_decode(decoder, packet, size, out, LENGTH, 0) == LENGTH);
        note_bytes(out, sizeof out);
    }
    return finish();
}
