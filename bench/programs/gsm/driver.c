/* libgsm: encodes and decodes speech. */
#include "../inputs.h"
#include "gsm.h"

enum { FRAMES = 1500, LENGTH = 160 };

int main(void)
{
    int16_t *sound = make_sound(FRAMES * LENGTH), out[LENGTH];
    gsm encoder = gsm_create(), decoder = gsm_create();
    for (size_t i = 0; i < FRAMES; i++) {
        gsm_frame frame;
        gsm_encode(encoder, sound + i * LENGTH, frame);
        NEED(gsm_decode(decoder, frame, out) == 0);
        note_bytes(out, sizeof out);
    }
    return finish();
}
