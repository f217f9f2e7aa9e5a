// The browser's own picture codecs, for the engine: cmd/card-engine/codecs.go calls them.
import type { Bytes } from "./messages";

function surface(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("There is no canvas");
  context.imageSmoothingQuality = "high";
  return context;
}

function canvasOf(pixels: ImageData): OffscreenCanvas {
  const context = surface(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

function resampled(source: CanvasImageSource, width: number, height: number): ImageData {
  const context = surface(width, height);
  context.drawImage(source, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

function same(a: Bytes, b: Bytes): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) {
    if (a[i] !== b[i]) return false;
  }
  return true;
}

/** The last picture stays open, since one that is being dragged is asked for again and again. */
let last: { data: Bytes; bitmap: ImageBitmap } | undefined;

async function bitmapOf(data: Bytes): Promise<ImageBitmap> {
  if (last && same(last.data, data)) return last.bitmap;
  const bitmap = await createImageBitmap(new Blob([data]));
  last?.bitmap.close();
  last = { data, bitmap };
  return bitmap;
}

export const codecs = {
  measure: bitmapOf,

  /** Gives a picture shrunk, if need be, to fit within a box. */
  async decode(data: Bytes, width: number, height: number): Promise<ImageData> {
    const bitmap = await bitmapOf(data);
    const factor = Math.min(width / bitmap.width, height / bitmap.height, 1);
    const side = (length: number) => Math.max(Math.round(length * factor), 1);
    return resampled(bitmap, side(bitmap.width), side(bitmap.height));
  },

  scale: (pixels: ImageData, width: number, height: number) => resampled(canvasOf(pixels), width, height),

  async encode(pixels: ImageData, type: string, quality: number): Promise<Bytes> {
    const context = surface(pixels.width, pixels.height);
    if (type === "image/jpeg") {
      context.fillStyle = "white";
      context.fillRect(0, 0, pixels.width, pixels.height);
    }
    context.drawImage(canvasOf(pixels), 0, 0);
    const blob = await context.canvas.convertToBlob({ type, quality: quality / 100 });
    if (blob.type !== type) throw new Error(`${type} cannot be written`); // a browser falls back on PNG in silence
    return new Uint8Array(await blob.arrayBuffer());
  },
};
