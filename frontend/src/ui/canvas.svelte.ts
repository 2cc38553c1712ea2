/** A figure raises this while it is drawn, and so has every canvas redrawn more finely. */
export const resolution = $state({ least: 0 });

export const pixelDensity = () => Math.max(devicePixelRatio, resolution.least);

/** Size and clear a canvas for drawing in CSS pixels. `density` is its pixels to each of those. */
export function prepare(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  density = pixelDensity(),
): CanvasRenderingContext2D {
  const size = [width, height].map((length) => Math.max(1, Math.round(length * density)));
  // Setting the size, even to what it is, gives the canvas new memory.
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const context = canvas.getContext("2d")!;
  context.reset();
  context.scale(density, density);
  return context;
}
