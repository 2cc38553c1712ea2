import type { Dimension } from "../../state/experiment/dimension";
import type { Step } from "../../ui/keys";

const PADDING = 5;

export interface Cell {
  row: number;
  column: number;
}

/** The geometry of the scatter matrix, between pixels and positions on the dimensions' scales. */
export class Matrix {
  constructor(
    readonly dimensions: Dimension[],
    readonly cellWidth: number,
    readonly cellHeight: number,
  ) {}

  get width(): number {
    return this.dimensions.length * this.cellWidth;
  }

  get height(): number {
    return this.dimensions.length * this.cellHeight;
  }

  /** The scatter plots, which lie below the diagonal. */
  get cells(): Cell[] {
    return this.dimensions.flatMap((_, row) =>
      this.dimensions.slice(0, row).map((_, column) => ({ row, column })),
    );
  }

  x(column: number, position: number): number {
    return column * this.cellWidth + PADDING + position * (this.cellWidth - 2 * PADDING);
  }

  y(row: number, position: number): number {
    return (row + 1) * this.cellHeight - PADDING - position * (this.cellHeight - 2 * PADDING);
  }

  point({ row, column }: Cell, model: number): [x: number, y: number] {
    const [across, down] = [this.dimensions[column], this.dimensions[row]];
    return [this.x(column, across.positions[model]), this.y(row, down.positions[model])];
  }

  cellAt(x: number, y: number): Cell | undefined {
    const [column, row] = [Math.floor(x / this.cellWidth), Math.floor(y / this.cellHeight)];
    return column >= 0 && column < row && row < this.dimensions.length
      ? { row, column }
      : undefined;
  }

  /** The plot beside another, or that one at the triangle's edge. */
  beside(cell: Cell, [right, down]: Step): Cell {
    const { row, column } = cell;
    return this.cellAt(this.x(column + right, 0.5), this.y(row + down, 0.5)) ?? cell;
  }

  /** The inverse of `x` and `y`, held within the cell. */
  positionsAt({ row, column }: Cell, x: number, y: number): [across: number, up: number] {
    const share = (at: number, from: number, to: number) =>
      Math.max(0, Math.min(1, (at - from) / (to - from)));
    return [
      share(x, this.x(column, 0), this.x(column, 1)),
      share(y, this.y(row, 0), this.y(row, 1)),
    ];
  }
}
