import { greatest, range, union } from "d3";
import { GREY, ramp } from "../../ui/palette";
import { theme } from "../theme.svelte";
import { type Dimension, dimensionOf, type Measure } from "./dimension";
import { type Model, valueOf } from "./model";
import { type ScaleKind, sharesByRank, type Span, within } from "./scale";
import { steady } from "./steady";

const PLAIN_AXES = ["size", "window", "alpha"];

/** The models under comparison, and the filters on them. Models are numbered as in `models`. */
export class Comparison {
  #source: { readonly models: Model[]; readonly measures: Measure[] };

  /** By dimension. The parallel coordinates and the scatter matrix share them. */
  brushes = $state.raw<Record<string, Span | undefined>>({});
  /** The ids of the rows selected in the heatmap. */
  picked = $state.raw<string[]>();
  hoveredId = $state<string>();
  /** The model that the user has made active. */
  chosenId = $state<string>();
  /** A dimension's name, or "" for one colour. */
  colourBy = $state("score");
  scales = $state<Record<string, ScaleKind>>({});
  /** Where the user has overruled which dimensions are shown. */
  showing = $state<Record<string, boolean>>({});

  constructor(source: { readonly models: Model[]; readonly measures: Measure[] }) {
    this.#source = source;
  }

  get models(): Model[] {
    return this.#source.models;
  }

  readonly dimensions = $derived.by(() =>
    this.#source.measures.map((measure) => {
      const values = this.models.map((model) => valueOf(model, measure));
      return dimensionOf(measure, values, this.scales[measure.name]);
    }),
  );

  /** By default: the hyperparameters that vary, and the metrics that some model has. */
  readonly shown = $derived.by(() => {
    // Without labelled documents, the score is all that the triples say.
    const repeated = this.models.every(({ metrics }) => metrics.triples === metrics.score);
    const anyVaries = this.dimensions.some((each) => each.role !== "metric" && each.varies);
    const tells = ({ name, role, values, varies }: Dimension) =>
      role === "metric" && !name.endsWith("_coverage")
        ? values.some((value) => value !== null) && !(name === "triples" && repeated)
        : varies || (!anyVaries && PLAIN_AXES.includes(name));
    return this.dimensions.filter((each) => this.showing[each.name] ?? tells(each));
  });

  /** The brushes in force: one on a dimension that is not shown could not be seen or removed. */
  readonly clauses = $derived.by(() => this.shown.filter(({ name }) => this.brushes[name]));
  /** Whether each model passes the brushes. A move that passes no model redraws nothing. */
  readonly brushed = $derived.by(
    steady(() => {
      const { clauses, brushes } = this;
      return this.models.map((_, model) =>
        clauses.every(({ name, values }) => within(values[model], brushes[name]!)),
      );
    }),
  );
  readonly isPicked = $derived.by(() => {
    const picked = this.picked && union(this.picked);
    return picked && this.models.map(({ id }) => picked.has(id));
  });
  /** Whether each model passes the brushes and the selection of rows. */
  readonly kept = $derived.by(() => {
    const { brushed, isPicked } = this;
    return isPicked?.map((picked, model) => picked && brushed[model]) ?? brushed;
  });
  readonly keptModels = $derived.by(() => {
    const { kept } = this;
    return range(kept.length).filter((model) => kept[model]);
  });
  readonly filtered = $derived.by(() => this.clauses.length > 0 || this.picked !== undefined);

  readonly best = $derived.by(() =>
    greatest(
      this.models.filter((model) => model.health === "ok" && model.metrics.score != null),
      (model) => model.metrics.score,
    ),
  );
  readonly active: Model | undefined = $derived.by(
    () => this.models.find(({ id }) => id === this.chosenId) ?? this.best ?? this.models[0],
  );
  readonly activeIndex = $derived.by(() => this.models.indexOf(this.active!));
  readonly hoveredIndex = $derived.by(() =>
    this.models.findIndex(({ id }) => id === this.hoveredId),
  );

  readonly colouring = $derived.by(() =>
    this.dimensions.find(({ name, varies }) => name === this.colourBy && varies),
  );
  /** Each model's place on the ramp, by rank, so that one outlier cannot flatten the others. */
  readonly shades = $derived.by(() => this.colouring && sharesByRank(this.colouring.values));
  readonly colours = $derived.by(() => {
    const [colourAt, plain] = [ramp(theme.dark), theme.colour("--accent")];
    return (
      this.shades?.map((shade) => (shade === null ? GREY : colourAt(shade))) ??
      this.models.map(() => plain)
    );
  });

  /** Stop following the best model. */
  keepActive(): void {
    if (this.active) this.chosenId = this.active.id;
  }

  brush(spans: Record<string, Span | undefined>): void {
    this.brushes = { ...this.brushes, ...spans };
  }

  togglePicked(id: string): void {
    const { picked = [] } = this;
    const next = picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id];
    this.picked = next.length ? next : undefined;
  }

  clearFilters(): void {
    [this.brushes, this.picked] = [{}, undefined];
  }
}
