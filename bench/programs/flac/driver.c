/* FLAC: encodes stereo sound at the default level.  Verifying makes it decode each frame too. */
#include "../inputs.h"
#include "FLAC/stream_encoder.h"

enum { SAMPLES = 200000 };

static FLAC__StreamEncoderWriteStatus put(const FLAC__StreamEncoder *encoder,
                                          const FLAC__byte *data, size_t size, uint32_t samples,
                                          uint32_t frame, void *user)
{
    note_bytes(data, size);
    return FLAC__STREAM_ENCODER_WRITE_STATUS_OK;
}

int main(void)
{
    int16_t *sound = make_sound(SAMPLES + 3);
    int32_t *pairs = malloc(2 * SAMPLES * sizeof *pairs);
    for (size_t i = 0; i < SAMPLES; i++)
        pairs[2 * i] = sound[i], pairs[2 * i + 1] = sound[i + 3];
    FLAC__StreamEncoder *encoder = FLAC__stream_encoder_new();
    FLAC__stream_encoder_set_verify(encoder, 1);
    NEED(FLAC__stream_encoder_init_stream(encoder, put, NULL, NULL, NULL, NULL) == 0);
    NEED(FLAC__stream_encoder_process_interleaved(encoder, pairs, SAMPLES));
    NEED(FLAC__stream_encoder_finish(encoder));
    return finish();
}
