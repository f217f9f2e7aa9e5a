//go:build vips

#include "backend_vips.h"

#include <setjmp.h>

// libjpeg reports a failure by a call that must not return.
typedef struct {
  struct jpeg_error_mgr manager;
  jmp_buf back;
} failure;

static void fail(j_common_ptr codec) { longjmp(((failure *)codec->err)->back, 1); }

// It only warns of damage.
static void fail_on_warning(j_common_ptr codec, int level) {
  if (level < 0) fail(codec);
}

static struct jpeg_error_mgr *reporting_to(failure *failed) {
  jpeg_std_error(&failed->manager);
  failed->manager.error_exit = fail;
  failed->manager.emit_message = fail_on_warning;
  return &failed->manager;
}

// CMYK fails, as it should: libjpeg cannot convert it.
int decode_jpeg(void *data, size_t size, void *pixels, int width, int height) {
  failure failed;
  struct jpeg_decompress_struct codec = {.err = reporting_to(&failed)};
  if (setjmp(failed.back)) {
    jpeg_destroy_decompress(&codec);
    return -1;
  }
  jpeg_create_decompress(&codec);
  jpeg_mem_src(&codec, data, size);
  jpeg_read_header(&codec, TRUE);
  if (codec.image_width != width || codec.image_height != height) fail((j_common_ptr)&codec);
  codec.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&codec);
  while (codec.output_scanline < height) {
    JSAMPROW row = (JSAMPROW)pixels + (size_t)4 * width * codec.output_scanline;
    jpeg_read_scanlines(&codec, &row, 1);
  }
  jpeg_destroy_decompress(&codec);
  return 0;
}

void *encode_jpeg(void *pixels, int width, int height, int quality, unsigned long *size) {
  enum { FULL_COLOUR_FROM = 90 }; // the quality at which halving the colour's resolution would be the greater loss
  failure failed;
  struct jpeg_compress_struct codec = {.err = reporting_to(&failed)};
  unsigned char *encoded = NULL;
  if (setjmp(failed.back)) {
    jpeg_destroy_compress(&codec);
    return NULL;
  }
  jpeg_create_compress(&codec);
  jpeg_mem_dest(&codec, &encoded, size);
  codec.image_width = width;
  codec.image_height = height;
  codec.input_components = 4;
  codec.in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults(&codec);
  jpeg_set_quality(&codec, quality, TRUE);
  if (quality >= FULL_COLOUR_FROM) codec.comp_info[0].h_samp_factor = codec.comp_info[0].v_samp_factor = 1;
  jpeg_start_compress(&codec, TRUE);
  while (codec.next_scanline < height) {
    JSAMPROW row = (JSAMPROW)pixels + (size_t)4 * width * codec.next_scanline;
    jpeg_write_scanlines(&codec, &row, 1);
  }
  jpeg_finish_compress(&codec);
  jpeg_destroy_compress(&codec);
  return encoded;
}
