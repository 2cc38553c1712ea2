import { untrack } from "svelte";
import { SvelteSet } from "svelte/reactivity";
import { api, ok } from "../../api/client";
import { patiently } from "../../api/patience";
import type { Schemas } from "../../api/types";
import { type Task, tracking } from "../task.svelte";
import { attempt } from "../toasts.svelte";
import { kindColour, kindsOf } from "./kinds";
import type { Label } from "./model";
import { steady } from "./steady";
import type { ExperimentWorkspace } from "./workspace.svelte";

export type Answer = Schemas["HeatmapOut"];

export const NEIGHBOURS = [15, 30, 60, 100];
export const MAP_SCALES: [number, number] = [0.5, 60];

/** The query, and the words that the user is looking at. */
export class Inquiry {
  #workspace: ExperimentWorkspace;

  query = $state("");
  /** Neighbours for each side of the query. */
  k = $state(30);
  ranks = $state(false);
  hovered = $state<string>();
  /** The word on the card. Without one, the card is the query's. */
  selected = $state<string>();
  readonly highlighted = new SvelteSet<string>();
  /** The map's scale, and how far it is panned, in its own widths and heights. */
  mapZoom = $state.raw<[scale: number, right: number, down: number]>();
  /** The pair in the label dialog. */
  labelling = $state.raw<Partial<Label>>();

  readonly asking: Task<Answer>;
  /** Counts the times that a word was wanted which the heatmap and the map lack. */
  #additions = $state(0);

  constructor(workspace: ExperimentWorkspace) {
    this.#workspace = workspace;
    this.asking = tracking(({ signal }) => {
      const { question } = this;
      if (!question) return undefined;
      const { model_id: active, body } = question;
      const models = this.#rows.map(({ id }) => id);
      const here = untrack(() => workspace.here);
      const request = { ...here, body: { ...body, active, models, ranks: this.ranks }, signal };
      const ask = () => ok(api.POST("/api/v1/experiments/{experiment_id}/heatmap", request));
      return patiently(ask, signal);
    });
    $effect(() => {
      void [workspace.labels, this.highlighted.size];
      untrack(() => this.#lacksWords() && this.#additions++);
    });
  }

  /** Refitting changes a model's vectors, which is when `provisional` ends. */
  readonly #rows = $derived.by(
    steady(() => this.#workspace.models.map(({ id, provisional }) => ({ id, provisional }))),
  );
  readonly #active = $derived.by(
    steady(() => this.#rows.find(({ id }) => id === this.#workspace.comparison.active?.id)),
  );

  /** What to ask of the active model. Marking a word that is in view already asks nothing new. */
  readonly question = $derived.by(() => {
    void this.#additions;
    const words = untrack(() => [...this.highlighted]);
    const body = { query: this.query, k: this.k, words };
    return this.#active && this.query ? { model_id: this.#active.id, body } : undefined;
  });
  readonly answer = $derived.by(() => (this.asking.error ? undefined : this.asking.value));
  /** The compared models in the dendrogram's order, once the answer has just those models. */
  readonly clusteredRows = $derived.by(() => {
    const ids = this.#rows.map(({ id }) => id);
    return this.answer?.models.join() === ids.join() ? this.answer.order : undefined;
  });

  readonly kinds = $derived.by(() => kindsOf(this.#workspace.labels));
  /** The labels that pair a word of the query with another word, which is `other`. */
  readonly #related = $derived.by(() =>
    (this.answer?.sides ?? []).flatMap(({ words }, side) =>
      this.#workspace.labels.flatMap((label) => [
        ...(words.includes(label.anchor) ? [{ label, side, other: label.word }] : []),
        ...(words.includes(label.word) ? [{ label, side, other: label.anchor }] : []),
      ]),
    ),
  );

  ask(query: string): void {
    this.query = query.trim();
    this.selected = this.hovered = this.mapZoom = undefined;
  }

  /** Highlight a word, zoom its column and show its card, or undo that. */
  toggle(word: string): void {
    const removed = this.highlighted.delete(word);
    if (!removed) this.highlighted.add(word);
    this.selected = removed ? undefined : word;
  }

  labelOf(word: string, side?: number): Label | undefined {
    return this.#related.find((each) => each.other === word && (side ?? each.side) === each.side)
      ?.label;
  }

  colourOf(word: string, side?: number): string | undefined {
    const label = this.labelOf(word, side);
    return label && kindColour(label.kind, this.kinds);
  }

  /** The side of the query that a word is nearest to. */
  sideOf(word: string): number {
    const columns = this.answer?.columns.filter((column) => column.word === word) ?? [];
    return (columns.find(({ neighbour }) => neighbour) ?? columns[0])?.side ?? 0;
  }

  /** What a click on the heatmap does: an editor labels the word, and a viewer highlights it. */
  pick(word: string, side: number): void {
    if (this.#workspace.editable) this.openLabelDialog(word, side);
    else this.toggle(word);
  }

  openLabelDialog(word: string, side = this.sideOf(word), kind?: string): void {
    const anchor = this.answer?.sides[side].words[0];
    this.labelling = this.labelOf(word, side) ?? { anchor, word, kind };
  }

  /** Give a word a kind of label in one step, or take that label away again. */
  quickLabel(word: string, kind: string): void {
    const side = this.sideOf(word);
    const [label, words] = [this.labelOf(word, side), this.answer?.sides[side].words];
    if (label?.kind === kind) this.#workspace.deleteLabel(label);
    else if (words?.length !== 1) this.openLabelDialog(word, side, kind);
    else {
      const { anchor, word: other, held_out } = label ?? { anchor: words[0], word };
      attempt(
        this.#workspace.addLabel({ anchor, word: other, kind, held_out, version: label?.version }),
      );
    }
  }

  #lacksWords(): boolean {
    if (!this.answer) return false;
    const { columns, sides } = this.answer;
    const shown = [...columns.map(({ word }) => word), ...sides.map(({ label }) => label)];
    const wanted = [...this.highlighted, ...this.#related.map(({ other }) => other)];
    return wanted.some((word) => !shown.includes(word));
  }
}
