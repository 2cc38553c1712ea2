import { tick } from "svelte";
import { api, type ApiError, at, ok } from "../api/client";
import type { Role, Schemas, Study } from "../api/types";
import { type Design, designOf, type Preview, sameDesign } from "./design";
import { bitsOf } from "./selection";
import { inform } from "./toasts.svelte";

type Changes = Omit<Schemas["StudyEdit"], "version">;

const CONFLICT =
  "The study was changed elsewhere, so your change was not made. This is its latest state.";

/** A study as the server stores it, with its edits and their history. */
export class StudyDocument {
  role: Role;
  /** What an address or a finding shows in the study's place. Only `adopt` saves it. */
  own: Preview | undefined;
  #shared: Study;
  #past = $state.raw<Design[]>([]);
  #future = $state.raw<Design[]>([]);
  #lastTurn: Promise<unknown> = Promise.resolve();
  /** How often others' changes have been taken in. */
  #arrivals = 0;

  constructor(study: Study, role: Role, own?: Preview) {
    this.role = $state(role);
    this.own = $state.raw(own);
    this.#shared = $state.raw(study);
  }

  /** The study that is on view. */
  readonly study = $derived.by(() => this.own?.study ?? this.#shared);

  get readonly(): boolean {
    return this.role === "viewer";
  }

  /** Why it cannot be edited now, if it cannot. */
  get locked(): string | undefined {
    if (this.readonly) return "Only the project's editors can change a study.";
    return this.own && "This view has its own tree. Show the study's, or replace it, to edit.";
  }

  get canUndo(): boolean {
    return !this.locked && this.#past.length > 0;
  }

  get canRedo(): boolean {
    return !this.locked && this.#future.length > 0;
  }

  split(node_id: number, plan: Omit<Schemas["SplitEdit"], "version">): Promise<void> {
    return this.#edit(({ id: study_id, version }) =>
      api.PUT("/api/v1/studies/{study_id}/nodes/{node_id}/split", {
        ...at({ study_id, node_id }),
        body: { ...plan, version },
      }),
    );
  }

  merge(node_id: number): Promise<void> {
    return this.#edit(({ id: study_id, version }) =>
      api.DELETE("/api/v1/studies/{study_id}/nodes/{node_id}/split", {
        params: { path: { study_id, node_id }, query: { version } },
      }),
    );
  }

  delete(node_id: number): Promise<void> {
    return this.#edit(({ id: study_id, version }) =>
      api.DELETE("/api/v1/studies/{study_id}/nodes/{node_id}", {
        params: { path: { study_id, node_id }, query: { version } },
      }),
    );
  }

  rename(node_id: number, name: string): Promise<void> {
    return this.#edit(({ id: study_id, version }) =>
      api.PATCH("/api/v1/studies/{study_id}/nodes/{node_id}", {
        ...at({ study_id, node_id }),
        body: { name: name || null, version },
      }),
    );
  }

  /** Take rows out of their classes, and make them a class. */
  draw(rows: Int32Array, name: string): Promise<void> {
    return this.#edit(({ id: study_id, version }) =>
      api.POST("/api/v1/studies/{study_id}/lassos", {
        ...at({ study_id }),
        body: { rows: { bits: bitsOf(rows) }, name: name || null, version },
      }),
    );
  }

  applyTree(saved: Schemas["TreeEdit"]["saved"]): Promise<void> {
    return this.#edit(({ id: study_id, version }) =>
      api.PUT("/api/v1/studies/{study_id}/tree", { ...at({ study_id }), body: { saved, version } }),
    );
  }

  change(changes: Changes): Promise<void> {
    return this.#edit(() => this.#patch(changes));
  }

  /** Make the view's own design the study's, for everyone. It can be undone. */
  adopt(): Promise<void> {
    const design = designOf(this.study);
    return this.#write(async () => {
      this.#remember(await ok(this.#patch(design)));
      this.own = undefined;
    });
  }

  undo(): Promise<void> {
    return this.#write(async () => {
      const [present, design] = [designOf(this.#shared), this.#past.at(-1)];
      if (!design) return;
      this.#shared = await ok(this.#patch(design));
      [this.#past, this.#future] = [this.#past.slice(0, -1), [...this.#future, present]];
    });
  }

  redo(): Promise<void> {
    return this.#write(async () => {
      const [present, design] = [designOf(this.#shared), this.#future.at(-1)];
      if (!design) return;
      this.#shared = await ok(this.#patch(design));
      [this.#past, this.#future] = [[...this.#past, present], this.#future.slice(0, -1)];
    });
  }

  #patch(changes: Changes) {
    const { id: study_id, version } = this.#shared;
    const request = { ...at({ study_id }), body: { ...changes, version } };
    return api.PATCH("/api/v1/studies/{study_id}", request);
  }

  #edit(request: (study: Study) => Parameters<typeof ok<Study>>[0]): Promise<void> {
    if (this.locked) return Promise.reject(new Error(this.locked));
    return this.#write(async () => this.#remember(await ok(request(this.#shared))));
  }

  #remember(edited: Study): void {
    if (!sameDesign(edited, this.#shared)) {
      [this.#past, this.#future] = [[...this.#past, designOf(this.#shared)], []];
    }
    this.#shared = edited;
  }

  /** Resolves once the edits made so far have been answered, and their effects have run. */
  settled(): Promise<void> {
    return this.#lastTurn.then(tick);
  }

  /** Take in what someone else has changed. It waits for our own edits, lest it mistake them. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#reload());
  }

  /** Undoing past another's change would silently discard it. */
  async #reload(): Promise<void> {
    const study_id = this.#shared.id;
    const latest = await ok(api.GET("/api/v1/studies/{study_id}", at({ study_id })));
    if (latest.version <= this.#shared.version) return;
    [this.#shared, this.#past, this.#future] = [latest, [], []];
    this.#arrivals += 1;
    inform("The study has just been changed elsewhere.");
  }

  /** An edit is refused if the study has had a change that its author had not seen. */
  #write(edit: () => Promise<void>): Promise<void> {
    const seen = this.#arrivals;
    return this.#inTurn(async () => {
      if (this.#arrivals !== seen) throw new Error(CONFLICT);
      await edit().catch(async (error: ApiError) => {
        if (error.problem?.status !== 409) throw error;
        await this.#reload();
        throw new Error(CONFLICT);
      });
    });
  }

  /** Each request waits for the one before, whose version it needs. */
  #inTurn(request: () => Promise<void>): Promise<void> {
    const done = this.#lastTurn.then(request);
    this.#lastTurn = done.catch(() => undefined);
    return done;
  }
}
