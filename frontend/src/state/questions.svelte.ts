import type { Table } from "@uwdata/flechette";
import { arrow, AS_ARROW } from "../api/arrow";
import { api, at, ok } from "../api/client";
import { runJob, type Watch } from "../api/jobs";
import { patiently } from "../api/patience";
import type { Job, Schemas, Study } from "../api/types";
import type { Picture } from "./picture";
import type { StudyWorkspace } from "./study.svelte";
import { type Task, tracking } from "./task.svelte";

/** A picture is asked about once no newer one has been wanted for this long. */
const REST_MS = 300;
const COUNTEREXAMPLES_LISTED = 200;
/** Up to so many rows times features, counterexamples are cheap enough to count unasked. */
const FEW_CELLS = 1_000_000;

export type Clusters = Schemas["Clusters"] & {
  picture: Picture;
  /** Each of the picture's points' cluster, or -1. */
  members: Int32Array;
};
export type Trust = Schemas["Trust"] & {
  id: string;
  /** Each table row's share of true neighbours kept; NaN if it is not in the picture. */
  shares: Float32Array;
};
export type Counterexamples = Schemas["Counterexamples"] & { study: Study };

/** Where a study proposes to look. A picture is asked about only while the slider rests. */
export class Questions {
  showNames = $state(true);
  showTrust = $state(false);
  showCounterexamples = $state(false);

  readonly clusters: Task<Clusters>;
  readonly trust: Task<Trust>;
  readonly counterexamples: Task<Counterexamples>;
  readonly trueNeighbours: Task<{ row: number; rows: number[] }>;

  #workspace: StudyWorkspace;

  constructor(workspace: StudyWorkspace) {
    this.#workspace = workspace;
    this.clusters = tracking((watch) => (this.showNames ? this.#name(watch) : undefined));
    this.trust = tracking((watch) => (this.showTrust ? this.#measure(watch) : undefined));
    this.counterexamples = tracking((watch) =>
      this.#counting ? this.#contradict(watch) : undefined,
    );
    this.trueNeighbours = tracking(() => this.#lookUp(workspace.hoveredRow));
  }

  /** Only a split that the data supports is a rule that rows can break. */
  readonly hasRule = $derived.by(() =>
    Boolean(this.#workspace.verdict?.splits.some(({ supported }) => supported)),
  );
  readonly #counting = $derived.by(() => {
    const { rows, study, verdict } = this.#workspace;
    const cheap = rows.length * study.features.length <= FEW_CELLS;
    return verdict !== undefined && (this.showCounterexamples || (this.hasRule && cheap));
  });
  /** The counterexamples that are on show, by row. */
  readonly flagged = $derived.by(() => {
    const rows = this.showCounterexamples ? this.counterexamples.value?.rows : undefined;
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is replaced whole
    return new Map(rows?.map((each) => [each.row, each]));
  });

  /** A request supersedes only those of the same `asker`. */
  suggestSplits(node_id: number, asker: string, watch: Watch): Promise<Schemas["SuggestedSplits"]> {
    // It names no version, since an edit may overtake it, and every edit asks again.
    const study_id = this.#workspace.study.id;
    const body = { supersede_key: this.#workspace.keyFor(`splits:${asker}`) };
    const request = { ...at({ study_id, node_id }), body };
    const path = "/api/v1/studies/{study_id}/nodes/{node_id}/suggestions";
    return ask(() => ok(api.POST(path, request)), watch).then((job) => job.result!);
  }

  async #name(watch: Watch): Promise<Clusters> {
    const picture = await this.#rested(watch);
    const request = this.#workspace.following("clusters", {});
    const job = await ask(() => ok(api.POST("/api/v1/views/{view_id}/clusters", request)), watch);
    const points = await pointsOf("clusters", job, watch);
    return { ...job.result!, picture, members: points.getChild("cluster").toArray() as Int32Array };
  }

  async #measure(watch: Watch): Promise<Trust> {
    const { rows } = await this.#rested(watch);
    const request = this.#workspace.following("trust", {});
    const job = await ask(() => ok(api.POST("/api/v1/views/{view_id}/trust", request)), watch);
    const kept = (await pointsOf("trust", job, watch)).getChild("kept").toArray() as Float32Array;
    const shares = new Float32Array(this.#workspace.table.n_rows!).fill(NaN);
    rows.forEach((row, index) => (shares[row] = kept[index]));
    return { ...job.result!, id: job.id, shares };
  }

  /** It follows the verdict, which the CLR does not change. */
  async #contradict(watch: Watch): Promise<Counterexamples> {
    const { study } = this.#workspace.verdict!;
    const request = this.#workspace.following("counterexamples", { limit: COUNTEREXAMPLES_LISTED });
    const start = () => ok(api.POST("/api/v1/views/{view_id}/counterexamples", request));
    return { ...(await ask(start, watch)).result!, study };
  }

  #lookUp(row: number | null) {
    const trust = this.trust.value;
    if (row === null || !trust || Number.isNaN(trust.shares[row])) return undefined;
    const params = { path: { job_id: trust.id }, query: { row } };
    const request = api.GET("/api/v1/trust/{job_id}/neighbours", { params });
    return ok(request).then((rows) => ({ row, rows }));
  }

  /** While another picture is on its way, this waits until it is superseded. */
  async #rested({ signal }: Watch): Promise<Picture> {
    const { value, running } = this.#workspace.picture;
    const delay = this.#workspace.lastPictureAt + REST_MS - performance.now();
    await new Promise((resolve) => value && !running && setTimeout(resolve, delay));
    signal.throwIfAborted();
    return value!;
  }
}

/**
 * In a line of their own, questions never hold up the request for a picture. One that is no longer
 * wanted is cancelled at once, since the next would supersede it only when the slider rests.
 */
async function ask<J extends Job>(start: () => Promise<J>, watch: Watch): Promise<J> {
  let job: J | undefined;
  try {
    return await runJob(async () => (job = await start()), watch, "questions");
  } catch (error) {
    if (job && watch.signal.aborted) {
      await api.POST("/api/v1/jobs/{job_id}/cancel", at({ job_id: job.id }));
    }
    throw error;
  }
}

function pointsOf(kind: "clusters" | "trust", { id: job_id }: Job, watch: Watch): Promise<Table> {
  const request = { ...at({ job_id }), ...AS_ARROW };
  return patiently(() => arrow(api.GET(`/api/v1/${kind}/{job_id}/points`, request)), watch.signal);
}
