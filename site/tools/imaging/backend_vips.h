#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
#include <vips/vips.h>
#include <webp/encode.h>

// Pixels are packed, unpremultiplied RGBA. The functions that give an int give 0 for success.

void silence_vips(void);
int decode(void *data, size_t size, bool png, void *pixels, int width, int height);
int scale(void *from, int from_width, int from_height, bool opaque, void *pixels, int width, int height);
void *encode_webp(void *pixels, int width, int height, int quality, int effort, size_t *size);
int decode_jpeg(void *data, size_t size, void *pixels, int width, int height);
void *encode_jpeg(void *pixels, int width, int height, int quality, unsigned long *size);
