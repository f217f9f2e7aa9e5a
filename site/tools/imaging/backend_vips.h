#include <stdbool.h>
#include <stddef.h>
#include <vips/vips.h>
#include <webp/encode.h>

// Pixels are packed, unpremultiplied RGBA. The functions that give an int give 0 for success.

void silence_vips(void);
int decode(void *data, size_t size, bool png, void *pixels, int width, int height);
int scale(void *from, int from_width, int from_height, bool opaque, void *pixels, int width, int height);
void *encode_webp(void *pixels, int width, int height, int quality, int effort, size_t *size);
void *encode_jpeg(void *rgb, int width, int height, int quality, size_t *size);
