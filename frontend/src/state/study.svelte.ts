import { sort, sum } from "d3";
import { createContext, untrack } from "svelte";
import { arrow, AS_ARROW } from "../api/arrow";
import { api, type ApiError, at, ok } from "../api/client";
import { runJob, type Watch } from "../api/jobs";
import type { Column, Evidence, Explanation, Method, Study, Table } from "../api/types";
import { CellCache } from "./cells.svelte";
import type { StudyDocument } from "./document.svelte";
import { loadPicture, type Picture } from "./picture";
import { Questions } from "./questions.svelte";
import {
  A,
  B,
  bitsOf,
  type Group,
  type Lasso,
  membersOf,
  select,
  type Selection,
  swapped,
} from "./selection";
import { type Task, tracking } from "./task.svelte";

/** While the slider is dragged, a picture gets this long before a newer one supersedes it. */
const PICTURE_SPACING_MS = 150;
/** From so many rows on, the whole takes long enough that a sketch is shown first. */
const SKETCHED_ROWS = 200_000;

type Selecting = Partial<Lasso> & { add?: boolean };

/** Everything that the views of one open study share. */
export class StudyWorkspace {
  readonly table: Table;
  readonly document: StudyDocument;
  readonly cells: CellCache;

  /** In percent. */
  clr = $state(0);
  method = $state<Method>("umap");
  seed = $state(0);
  /** A column's name, or "" for the classes. */
  colourBy = $state("");
  search = $state("");
  selection: Selection;
  /** They last as long as the picture and the groups that they were drawn for. */
  lassos = $state.raw<Lasso[]>([]);
  /** The group that a click on a class or a lasso fills. */
  group = $state<Group>(A);
  hoveredRow = $state<number | null>(null);

  /** When a picture was last asked for, by the page's clock. */
  lastPictureAt = 0;

  readonly picture: Task<Picture>;
  readonly evidence: Task<Evidence & { id: string; study: Study }>;
  readonly explanation: Task<Explanation & { id: string }>;
  /** The rows that the search has found, as a selection in which they are A. */
  readonly matches: Task<Uint8Array>;
  readonly questions: Questions;

  #key = Math.random().toString(36).slice(2);
  #attempts = $state(0);

  constructor(table: Table, document: StudyDocument) {
    this.table = table;
    this.document = document;
    this.cells = new CellCache(table);
    this.selection = $state.raw(new Uint8Array(table.n_rows!));
    this.picture = tracking((watch) => this.#project(watch));
    this.evidence = tracking((watch) => this.#weigh(watch));
    this.explanation = tracking((watch) => this.#explain(watch));
    this.matches = tracking(() =>
      this.search.trim() ? this.#find(this.search.trim()) : undefined,
    );
    this.questions = new Questions(this);
  }

  get study(): Study {
    return this.document.study;
  }

  /** A sample of the picture that is on its way. It is only looked at, and never selected from. */
  sketch = $derived.by((): Picture | undefined => void this.picture.value);

  /** Changes with the tree and the settings, but not with the CLR. */
  readonly #pictured = $derived.by(() => this.picture.value?.study);
  /** The rows in the picture. */
  readonly rows = $derived.by(
    () => (this.#pictured && untrack(() => this.picture.value!.rows)) ?? new Int32Array(),
  );
  readonly rowsA = $derived.by(() => membersOf(this.selection, A, this.rows));
  readonly rowsB = $derived.by(() => membersOf(this.selection, B, this.rows));
  /** The table's columns, the most telling first. */
  readonly columns = $derived.by(() => {
    const { attributes, features } = this.study;
    const rank = ({ name, role }: Column) =>
      [role === "identifier", attributes.includes(name), features.includes(name), true].indexOf(
        true,
      );
    return sort(this.table.columns, rank);
  });
  /** Those to colour or split by. A vector's many coordinates would bury the rest. */
  readonly choices = $derived.by(() =>
    this.columns.filter(({ name, vector }) => !vector || this.study.attributes.includes(name)),
  );
  /** The evidence, unless it speaks of an earlier tree. */
  readonly verdict = $derived.by(() =>
    this.evidence.value?.study === this.study ? this.evidence.value : undefined,
  );

  select(
    rows: ArrayLike<number>,
    { group = this.group, add = false, outline }: Selecting = {},
  ): void {
    this.selection = select(this.selection, group, rows, add);
    const others = this.lassos.filter((old) => add || old.group !== group);
    this.lassos = outline && !this.picture.running ? [...others, { group, outline }] : others;
  }

  /** Select a class, or all the classes below a node. */
  selectNode(nodeId: number, options?: Selecting): void {
    const picture = this.picture.value;
    if (!picture) return;
    const below = [nodeId];
    for (const node of picture.study.nodes) if (below.includes(node.parent!)) below.push(node.id);
    this.select(
      picture.rows.filter((_, index) => below.includes(picture.nodes[index])),
      options,
    );
  }

  clearSelection(): void {
    [this.selection, this.lassos] = [new Uint8Array(this.selection.length), []];
  }

  swapGroups(): void {
    this.selection = swapped(this.selection);
    this.lassos = this.lassos.map(({ group, outline }) => ({
      group: group === A ? B : A,
      outline,
    }));
  }

  retry(): void {
    this.#attempts += 1;
  }

  /** Names a kind of job in this tab, so that a tab supersedes only its own. */
  keyFor(name: string): string {
    return `${this.#key}:${name}`;
  }

  /** The request for a job that follows up a picture, without tracking the CLR. */
  following<Body>(name: string, body: Body) {
    const view_id = untrack(() => this.picture.value!.viewId);
    return { ...at({ view_id }), body: { ...body, supersede_key: this.keyFor(name) } };
  }

  async #project(watch: Watch): Promise<Picture> {
    const { study, clr, method, seed } = this;
    const own = Boolean(this.document.own);
    void this.#attempts;
    if (this.lastPictureAt) this.lassos = [];
    const delay = this.lastPictureAt + PICTURE_SPACING_MS - performance.now();
    if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
    // An edit that is on its way would leave this request with a stale version.
    await this.document.settled();
    watch.signal.throwIfAborted();
    this.lastPictureAt = performance.now();
    const settings = { clr: clr / 100, method, seed, supersede_key: this.keyFor("picture") };
    try {
      if (sum(study.nodes, ({ index, rows }) => (index ? rows : 0)) >= SKETCHED_ROWS) {
        const sketch = await loadPicture({ study, own }, { ...settings, sketch: true }, watch);
        watch.signal.throwIfAborted();
        this.sketch = sketch;
      }
      return await loadPicture({ study, own }, settings, watch);
    } catch (error) {
      if ((error as ApiError).problem?.status === 409) await this.document.refresh();
      throw error;
    }
  }

  #weigh(watch: Watch) {
    if (!this.#pictured) return undefined;
    const [study, request] = [this.#pictured, this.following("evidence", {})];
    return runJob(() => ok(api.POST("/api/v1/views/{view_id}/evidence", request)), watch).then(
      (job) => ({ ...job.result!, id: job.id, study }),
    );
  }

  #explain(watch: Watch) {
    if (!this.#pictured || !this.rowsA.length) return undefined;
    const request = this.following("explanation", {
      rows_a: { bits: bitsOf(this.rowsA) },
      rows_b: this.rowsB.length ? { bits: bitsOf(this.rowsB) } : null,
    });
    return runJob(() => ok(api.POST("/api/v1/views/{view_id}/explanations", request)), watch).then(
      (job) => ({ ...job.result!, id: job.id }),
    );
  }

  async #find(text: string): Promise<Uint8Array> {
    const params = { path: { table_id: this.table.id }, query: { text } };
    const found = await arrow(
      api.GET("/api/v1/tables/{table_id}/matches", { params, ...AS_ARROW }),
    );
    const mask = new Uint8Array(this.table.n_rows!);
    for (const row of found.getChildAt(0)) mask[row as number] = A;
    return mask;
  }
}

export const [useStudy, provideStudy] = createContext<StudyWorkspace>();
