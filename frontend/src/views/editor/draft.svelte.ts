import { api, at, ok } from "../../api/client";
import type { BarChart, Binning, Column, Study } from "../../api/types";
import { Task } from "../../state/task.svelte";
import {
  type Assignment,
  assignmentOf,
  binningOf,
  classesOf,
  findNode,
  LEFT_OUT,
  usualGroups,
} from "./plan";

/** A split in the making: its bar chart, and which class each bar is in. */
export class SplitDraft {
  column: Column;
  binning = $state.raw<Binning>({});
  readonly chart = new Task<BarChart>();
  assignment = $state.raw<Assignment>([]);
  /** How many classes are on offer, some perhaps still empty. */
  classCount = $state(0);
  /** The class that a click on a bar assigns. */
  brush = $state(0);

  #where;
  #groups: number | null = null;

  constructor(study: Study, nodeId: number, columns: Column[]) {
    this.#where = at({ study_id: study.id, node_id: nodeId });
    const split = findNode(study.tree, nodeId)?.split;
    this.column = $state.raw(columns.find(({ name }) => name === split?.attribute) ?? columns[0]);
    if (split && split.bins.kind !== "lassos") {
      const classes = split.children.map(({ bars }) => bars);
      this.#groups = classes.length || null;
      this.#load(binningOf(split.bins), (chart) => assignmentOf(classes, chart.counts.length));
    } else {
      this.choose(this.column);
    }
  }

  get plan() {
    const classes = classesOf(this.assignment);
    return { attribute: this.column.name, binning: this.binning, classes };
  }

  choose(column: Column): void {
    [this.column, this.#groups] = [column, usualGroups(column)];
    this.#load({});
  }

  rebin(binning: Binning): void {
    // Whoever types the edges means each interval to be a class.
    this.#groups = binning.method === "edges" ? null : (this.#groups ?? usualGroups(this.column));
    this.#load(binning);
  }

  /** Let K-means make so many classes, or with null, make one of each bar. */
  suggest(groups: number | null): void {
    this.#groups = groups;
    this.#load(this.binning);
  }

  /** Take a value out of the “other” bar, and give it a bar in the brush's class. */
  addLevel(value: string | number): void {
    const bins = this.chart.value?.bins;
    if (bins?.kind !== "levels") return;
    const assignment = this.assignment.toSpliced(bins.values.length, 0, this.brush);
    this.#load({ method: "categories", values: [...bins.values, value] }, () => assignment);
  }

  addClass(): void {
    this.brush = this.classCount++;
  }

  paint(bar: number): void {
    this.assignment = this.assignment.with(bar, this.brush);
  }

  rowsIn(position: number): number {
    const counts = this.chart.value?.counts ?? [];
    return counts.reduce(
      (sum, rows, bar) => sum + (this.assignment[bar] === position ? rows : 0),
      0,
    );
  }

  #load(binning: Binning, assign?: (chart: BarChart) => Assignment): void {
    this.binning = binning;
    const body = { attribute: this.column.name, binning, groups: this.#groups };
    this.chart.run(async ({ signal }) => {
      const request = { ...this.#where, body };
      const chart = await ok(api.POST("/api/v1/studies/{study_id}/nodes/{node_id}/bars", request));
      signal.throwIfAborted();
      this.binning = { ...binning, method: chart.method };
      this.assignment = assign?.(chart) ?? assignmentOf(chart.classes, chart.counts.length);
      this.classCount = Math.max(LEFT_OUT, ...this.assignment) + 1;
      this.brush = Math.min(this.brush, this.classCount - 1);
      return chart;
    });
  }
}
