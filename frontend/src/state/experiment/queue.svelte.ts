import { api, ok } from "../../api/client";
import { patiently } from "../../api/patience";
import type { Schemas } from "../../api/types";
import { Task } from "../task.svelte";
import { attempt } from "../toasts.svelte";
import type { Label } from "./model";
import type { ExperimentWorkspace } from "./workspace.svelte";

type Pair = Schemas["ProposedPair"];

interface Answer {
  pair: Pair;
  /** None for a skip. */
  kind?: string;
  /** The label, if this answer made one. */
  saved?: Promise<Label | undefined>;
}

/** More are fetched while this many are left, so that nobody waits for the next. */
const RESERVE = 3;

/** The proposed pairs. An answer moves on at once, and the labels are saved in order behind it. */
export class Queue {
  #workspace: ExperimentWorkspace;
  #lastWrite: Promise<unknown> = Promise.resolve();

  upcoming = $state.raw<Pair[]>([]);
  answers = $state.raw<Answer[]>([]);
  /** Its value is the server's sentence on the pairs, or on why there are none. */
  readonly fetching = new Task<string>();

  constructor(workspace: ExperimentWorkspace) {
    this.#workspace = workspace;
  }

  /** Start afresh, since the leaders may have changed. What was skipped stays skipped. */
  start(): void {
    this.upcoming = [];
    this.#fetch();
  }

  #fetch(): void {
    this.fetching.run(async ({ signal }) => {
      const offered = [...this.answers.map(({ pair }) => pair), ...this.upcoming];
      const skipped = offered.map(({ anchor, word }) => ({ anchor, word }));
      const request = { ...this.#workspace.here, body: { skipped }, signal };
      const ask = () => ok(api.POST("/api/v1/experiments/{experiment_id}/pair-proposals", request));
      const { pairs, summary } = await patiently(ask, signal);
      this.upcoming = [...this.upcoming, ...pairs];
      return summary;
    });
  }

  /** Without a kind, the pair is skipped. */
  answer(kind?: string): void {
    const [pair, ...rest] = this.upcoming;
    if (!pair) return;
    const saved = kind ? this.#write(() => this.#save(pair, kind)) : undefined;
    this.answers = [...this.answers, { pair, kind, saved }];
    this.upcoming = rest.filter((each) => !this.#isLabelled(each));
    if (this.upcoming.length <= RESERVE && !this.fetching.running) this.#fetch();
  }

  undo(): void {
    const last = this.answers.at(-1);
    if (!last) return;
    [this.answers, this.upcoming] = [this.answers.slice(0, -1), [last.pair, ...this.upcoming]];
    this.#write(async () => {
      const label = await last.saved;
      if (label) await this.#workspace.deleteLabel(label);
    });
  }

  async #save(pair: Pair, kind: string): Promise<Label | undefined> {
    // Undoing must not delete a label that someone else gave the pair while it was on the card.
    const own = !this.#isLabelled(pair);
    const [label] = await this.#workspace.addLabel({ anchor: pair.anchor, word: pair.word, kind });
    return own ? label : undefined;
  }

  #write<T>(write: () => Promise<T>): Promise<T | undefined> {
    const written = this.#lastWrite.then(() => attempt(write()));
    this.#lastWrite = written;
    return written;
  }

  #isLabelled({ anchor, word }: Pair): boolean {
    return this.#workspace.labels.some((label) => label.anchor === anchor && label.word === word);
  }
}
