/* stb_image without SIMD: writes a JPEG file once, and reads it three times. */
#include "../inputs.h"
#define STBI_NO_SIMD
#define STBI_ONLY_JPEG
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include "stb_image.h"
#include "stb_image_write.h"

enum { WIDTH = 512, HEIGHT = 512 };

static void put(void *end, void *data, int size)
{
    memcpy(*(unsigned char **)end, data, size);
    *(unsigned char **)end += size;
}

int main(void)
{
    unsigned char *file = malloc(3 * WIDTH * HEIGHT), *end = file;
    NEED(stbi_write_jpg_to_func(put, &end, WIDTH, HEIGHT, 3, make_image(WIDTH, HEIGHT), 85));
    for (int i = 0, width, height, channels; i < 3; i++) {
        unsigned char *image =
            stbi_load_from_memory(file, end - file, &width, &height, &channels, 3);
        NEED(image);
        note_bytes(image, 3 * WIDTH * HEIGHT);
        free(image);
    }
    return finish();
}
