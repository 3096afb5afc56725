/* Speex in fixed point: encodes and decodes wide-band speech. */
#include "../inputs.h"
#include "speex/speex.h"

enum { FRAMES = 100, LENGTH = 320 };

int main(void)
{
    int16_t *sound = make_sound(FRAMES * LENGTH), out[LENGTH];
    void *encoder = speex_encoder_init(&speex_wb_mode),
         *decoder = speex_decoder_init(&speex_wb_mode);
    SpeexBits bits;
    speex_bits_init(&bits);
    for (int i = 0; i < FRAMES; i++) {
        speex_bits_reset(&bits);
        speex_encode_int(encoder, sound + i * LENGTH, &bits);
        speex_bits_rewind(&bits);
        NEED(speex_decode_int(decoder, &bits, out) == 0);
        note_bytes(out, sizeof out);
    }
    return finish();
}
