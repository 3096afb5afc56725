/* zlib at several levels and strategies, in one call and streamed, and on damaged input. */
#include "bench/workloads/samples.h"

#include <stdio.h>

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW = 15 + 16, RAW_SMALL_WINDOW = -10 };

static unsigned char packed[MAX_PACKED], unpacked[MAX_PACKED];

static void in_one_call(const sample *input, int level)
{
    uLongf packed_size = sizeof packed, size = sizeof unpacked;
    require(compress2(packed, &packed_size, input->bytes, input->size, level) == Z_OK, "compress2");
    require(uncompress(unpacked, &size, packed, packed_size) == Z_OK, "uncompress");
    report_round_trip(input, "level", level, packed, packed_size, unpacked, size);

    packed[packed_size / 2] ^= 0x5a;
    size = sizeof unpacked;
    printf("  damaged: %d\n", uncompress(unpacked, &size, packed, packed_size));
}

/* Feeds SIZE bytes to deflate or inflate through small buffers, and returns the size produced. */
static size_t pump(z_stream *stream, int (*step)(z_stream *, int), int last_flush, size_t size)
{
    int status = Z_OK;
    while (status == Z_OK) {
        size_t left = size - stream->total_in;
        stream->avail_in = (uInt)smaller(left, 1021);
        stream->avail_out = 509;
        status = step(stream, stream->avail_in == left ? last_flush : Z_NO_FLUSH);
    }
    require(status == Z_STREAM_END, "streaming");
    return stream->total_out;
}

static void streamed(const sample *input, const char *name, int strategy, int window)
{
    z_stream down = {.next_in = input->bytes, .next_out = packed};
    require(deflateInit2(&down, 5, Z_DEFLATED, window, 7, strategy) == Z_OK, "deflateInit2");
    size_t packed_size = pump(&down, deflate, Z_FINISH, input->size);
    deflateEnd(&down);

    z_stream up = {.next_in = packed, .next_out = unpacked};
    require(inflateInit2(&up, window) == Z_OK, "inflateInit2");
    size_t size = pump(&up, inflate, Z_NO_FLUSH, packed_size);
    inflateEnd(&up);
    report_round_trip(input, name, window, packed, packed_size, unpacked, size);
}

static void exercise(const sample *input)
{
    static const int levels[] = {0, 1, 3, 6, 9};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++)
        in_one_call(input, levels[i]);
    streamed(input, "default", Z_DEFAULT_STRATEGY, GZIP_WINDOW);
    streamed(input, "filtered", Z_FILTERED, RAW_SMALL_WINDOW);
    streamed(input, "huffman", Z_HUFFMAN_ONLY, GZIP_WINDOW);
    streamed(input, "rle", Z_RLE, RAW_SMALL_WINDOW);
    streamed(input, "fixed", Z_FIXED, GZIP_WINDOW);

    uLong crc = crc32_z(0, input->bytes, input->size);
    uLong adler = adler32_z(1, input->bytes, input->size);
    printf("  twice over: crc %08lx, adler %08lx\n", crc32_combine(crc, crc, (z_off_t)input->size),
           adler32_combine(adler, adler, (z_off_t)input->size));
}

int main(void)
{
    for_each_sample(exercise);
    return 0;
}
