import { range, sort } from "d3";
import type { Dimension } from "../../state/experiment/dimension";

export const ROW_ORDERS = {
  load: "Load order",
  hyperparameter: "Hyperparameter",
  metric: "Metric",
  cluster: "Clustering",
};

/** How the plot is drawn. None of it concerns the other views. */
export class PlotSettings {
  order = $state.raw<string[]>([]);
  flipped = $state<Record<string, boolean>>({});
  bundling = $state(false);
  histograms = $state(true);
  rowOrder = $state<keyof typeof ROW_ORDERS>("metric");
  zoom = $state<"nearest" | "disagreement">("nearest");

  /** From 0 at the top of the plot to 1 at its foot, and back again. */
  depth(name: string, position: number): number {
    return this.flipped[name] ? position : 1 - position;
  }

  flip(name: string): void {
    this.flipped[name] = !this.flipped[name];
  }

  /** The models from top to bottom, as on the first of `axes`. The others break ties. */
  rowsAlong(axes: Dimension[], models: number): number[] {
    const depths = axes.map(({ name, positions }) => (model: number) => {
      return this.depth(name, positions[model]);
    });
    return sort(range(models), ...depths, Number);
  }
}
