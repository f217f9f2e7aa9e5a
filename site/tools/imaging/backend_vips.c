//go:build vips

#include "backend_vips.h"

#include <string.h>

// libvips loads its optional modules (ImageMagick, PDF, HEIF...) from under
// VIPSHOME when bimg starts it, which is before any Go code of ours runs. We read
// none of those formats, and they would add tens of milliseconds to every command.
__attribute__((constructor)) static void skip_vips_modules(void) { setenv("VIPSHOME", "/dev/null", 0); }

#ifdef __GLIBC__
#include <malloc.h>
// Goroutines wander between threads, and each thread's own heap would grow to hold an image.
__attribute__((constructor)) static void share_heaps(void) { mallopt(M_ARENA_MAX, 1); }
#endif

static void discard(const gchar *domain, GLogLevelFlags level, const gchar *message, gpointer data) {}

void silence_vips(void) { g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, discard, NULL); }

// Copies a row of RGB or RGBA as RGBA, a word at a time but for its last pixel.
static void spread(const VipsPel *from, int bands, unsigned char *to, int width) {
  guint32 pixel = 0, alpha = bands > 3 ? 0 : GUINT32_TO_BE(0xff);
  for (int x = 1; x < width; x++, from += bands, to += 4) {
    memcpy(&pixel, from, 4);
    pixel |= alpha;
    memcpy(to, &pixel, 4);
  }
  memcpy(to, from, 3);
  to[3] = bands > 3 ? from[3] : 255;
}

// Computes an 8-bit RGB or RGBA image into pixels. Pulling it strip by strip keeps
// the work on this thread, which spares a thread pool per image.
static int compute(VipsImage *image, unsigned char *pixels, int width, int height) {
  int bands = image->Bands;
  if (image->Xsize != width || image->Ysize != height || image->BandFmt != VIPS_FORMAT_UCHAR || bands < 3) return -1;
  VipsRegion *region = vips_region_new(image);
  int failed = 0;
  for (int top = 0; top < height && !failed; top += 16) {
    VipsRect strip = {0, top, width, VIPS_MIN(16, height - top)};
    failed = vips_region_prepare(region, &strip);
    for (int y = top; y < top + strip.height && !failed; y++) {
      spread(VIPS_REGION_ADDR(region, 0, y), bands, pixels + (size_t)4 * width * y, width);
    }
  }
  g_object_unref(region);
  return failed;
}

// Frees a scope and the steps made in it.
static int finish(VipsImage *scope, int failed) {
  g_object_unref(scope);
  if (failed) vips_error_clear();
  return failed;
}

// Shrinks by averaging areas, several times as fast as libvips' filters. libwebp
// takes the fourth byte for alpha, and premultiplies the source in place.
static int average(void *from, int from_width, int from_height, void *pixels, int width, int height) {
  WebPPicture picture;
  if (!WebPPictureInit(&picture)) return -1;
  picture.use_argb = 1;
  picture.argb = from;
  picture.width = picture.argb_stride = from_width;
  picture.height = from_height;
  if (!WebPPictureRescale(&picture, width, height)) return -1;
  memcpy(pixels, picture.argb, (size_t)4 * width * height);
  WebPPictureFree(&picture);
  return 0;
}

int decode(void *data, size_t size, bool png, void *pixels, int width, int height) {
  // libjpeg only warns of damage. A PNG's checksums are already verified, and this level skips them.
  const char *strictness = png ? "fail_on=truncated" : "fail_on=warning";
  VipsImage *scope = vips_image_new();
  VipsImage **step = (VipsImage **)vips_object_local_array(VIPS_OBJECT(scope), 3);
  VipsImage *image = step[0] = vips_image_new_from_buffer(data, size, strictness, "access", VIPS_ACCESS_SEQUENTIAL, NULL);
  if (!image) return finish(scope, -1);

  // libvips shrinks a much larger image as it reads it, without ever holding it whole.
  if (image->Xsize > 3 * width || image->Ysize > 3 * height) {
    if (vips_thumbnail_buffer(data, size, &step[1], width, "height", height, "size", VIPS_SIZE_FORCE, "no_rotate", TRUE,
                              "option_string", strictness, NULL))
      return finish(scope, -1);
    image = step[1];
  }
  // A profile that cannot be used is ignored, as browsers do.
  bool converted = vips_image_get_typeof(image, VIPS_META_ICC_NAME) && !vips_icc_transform(image, &step[2], "srgb", "embedded", TRUE, NULL);
  if (!converted && image->Type != VIPS_INTERPRETATION_sRGB && vips_colourspace(image, &step[2], VIPS_INTERPRETATION_sRGB, NULL))
    return finish(scope, -1);
  if (step[2]) image = step[2];

  if (image->Xsize == width && image->Ysize == height) return finish(scope, compute(image, pixels, width, height));
  void *whole = malloc((size_t)4 * image->Xsize * image->Ysize);
  int failed = !whole || compute(image, whole, image->Xsize, image->Ysize) || average(whole, image->Xsize, image->Ysize, pixels, width, height);
  free(whole);
  return finish(scope, failed);
}

int scale(void *from, int from_width, int from_height, bool opaque, void *pixels, int width, int height) {
  VipsImage *scope = vips_image_new();
  VipsImage **step = (VipsImage **)vips_object_local_array(VIPS_OBJECT(scope), 5);
  double across = (double)width / from_width, down = (double)height / from_height;
  step[0] = vips_image_new_from_memory(from, (size_t)4 * from_width * from_height, from_width, from_height, 4, VIPS_FORMAT_UCHAR);
  int failed = opaque ? vips_resize(step[0], &step[4], across, "vscale", down, NULL)
                      : vips_premultiply(step[0], &step[1], NULL) || vips_resize(step[1], &step[2], across, "vscale", down, NULL) ||
                            vips_unpremultiply(step[2], &step[3], NULL) || vips_cast_uchar(step[3], &step[4], NULL);
  return finish(scope, failed || compute(step[4], pixels, width, height));
}

void *encode_webp(void *pixels, int width, int height, int quality, int effort, size_t *size) {
  WebPConfig config;
  WebPPicture picture;
  WebPMemoryWriter writer;
  if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, quality) || !WebPPictureInit(&picture)) return NULL;
  config.method = effort;
  WebPMemoryWriterInit(&writer);
  picture.width = width;
  picture.height = height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &writer;
  bool done = WebPPictureImportRGBA(&picture, pixels, 4 * width) && WebPEncode(&config, &picture);
  WebPPictureFree(&picture);
  if (!done) WebPMemoryWriterClear(&writer);
  *size = writer.size;
  return writer.mem;
}
