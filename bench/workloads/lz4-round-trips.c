/* lz4's fast, high-compression and frame formats at several levels, and on damaged input. */
#include "bench/workloads/samples.h"

#include <stdio.h>

#include <lz4.h>
#include <lz4frame.h>
#include <lz4hc.h>

typedef int compressor(const char *from, char *to, int size, int capacity, int level);

static char packed[MAX_PACKED], unpacked[MAX_PACKED];

static void block(const sample *input, const char *name, compressor *compress, int level)
{
    int whole = (int)input->size;
    int packed_size = compress((const char *)input->bytes, packed, whole, MAX_PACKED, level);
    require(packed_size > 0, name);
    int size = LZ4_decompress_safe(packed, unpacked, packed_size, MAX_PACKED);
    report_round_trip(input, name, level, packed, (size_t)packed_size, unpacked, (size_t)size);

    int part = LZ4_decompress_safe_partial(packed, unpacked, packed_size, whole / 3, MAX_PACKED);
    packed[packed_size / 2] ^= 0x5a;
    printf("  a third: %d, damaged: %d\n", part,
           LZ4_decompress_safe(packed, unpacked, packed_size, whole));
}

/* Decodes through small buffers, and returns the size produced. */
static size_t read_frame(size_t packed_size)
{
    LZ4F_dctx *context = NULL;
    require(!LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)), "a context");
    size_t read = 0, written = 0, wanted = 1;
    while (wanted) {
        size_t in = smaller(packed_size - read, 1021), out = 4093;
        wanted = LZ4F_decompress(context, unpacked + written, &out, packed + read, &in, NULL);
        require(!LZ4F_isError(wanted) && (in || out), "LZ4F_decompress");
        read += in;
        written += out;
    }
    LZ4F_freeDecompressionContext(context);
    return written;
}

static void frame(const sample *input, int level, LZ4F_blockMode_t mode)
{
    LZ4F_preferences_t preferences = {
        .frameInfo = {.blockSizeID = LZ4F_max64KB,
                      .blockMode = mode,
                      .contentChecksumFlag = LZ4F_contentChecksumEnabled,
                      .blockChecksumFlag = LZ4F_blockChecksumEnabled},
        .compressionLevel = level,
    };
    size_t packed_size =
        LZ4F_compressFrame(packed, sizeof packed, input->bytes, input->size, &preferences);
    require(!LZ4F_isError(packed_size), "LZ4F_compressFrame");
    report_round_trip(input, "frame", level, packed, packed_size, unpacked,
                      read_frame(packed_size));
}

static void exercise(const sample *input)
{
    for (int acceleration = 1; acceleration <= 64; acceleration *= 2)
        block(input, "fast", LZ4_compress_fast, acceleration);
    for (int level = 1; level <= 10; level += 3)
        block(input, "high", LZ4_compress_HC, level);
    frame(input, 0, LZ4F_blockLinked);
    frame(input, 0, LZ4F_blockIndependent);
    frame(input, 5, LZ4F_blockLinked);
}

int main(void)
{
    for_each_sample(exercise);
    return 0;
}
