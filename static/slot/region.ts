// A frame of a PixiJS sheet, drawn as PixiJS draws it.

export type Size = { w: number; h: number };
export type Box = Size & { x: number; y: number };
export type Region = { frame: Box; rotated?: boolean; trimmed?: boolean; spriteSourceSize?: Box; sourceSize?: Size };

/** A frame's size with the clear space that was trimmed from it. */
export function fullSize(region: Region): Size {
  return (region.trimmed !== false && region.sourceSize) || region.frame;
}

/** Draws a frame at its full size, from the origin. */
export function drawRegion(context: CanvasRenderingContext2D, page: CanvasImageSource, region: Region): void {
  const { frame, rotated, trimmed, spriteSourceSize: place } = region;
  const [width, height] = rotated ? [frame.h, frame.w] : [frame.w, frame.h];
  context.save();
  if (place && trimmed !== false) context.translate(place.x, place.y);
  if (rotated) context.transform(0, -1, 1, 0, 0, frame.h); // it is stored turned clockwise
  context.drawImage(page, frame.x, frame.y, width, height, 0, 0, width, height);
  context.restore();
}
