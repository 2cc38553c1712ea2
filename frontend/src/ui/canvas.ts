/** Size and clear a canvas for drawing in CSS pixels. `density` is its pixels to each of those. */
export function prepare(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  density = devicePixelRatio,
): CanvasRenderingContext2D {
  canvas.width = Math.max(1, Math.round(width * density));
  canvas.height = Math.max(1, Math.round(height * density));
  const context = canvas.getContext("2d")!;
  context.scale(density, density);
  return context;
}
