import { api, type ApiError, at, ok } from "../api/client";
import type { Schemas, Study, Tree } from "../api/types";

type Changes = Omit<Schemas["StudyEdit"], "version">;

/** A study as the server stores it, with its edits and their history. */
export class StudyDocument {
  study: Study;
  #past = $state.raw<Tree[]>([]);
  #future = $state.raw<Tree[]>([]);
  #lastEdit: Promise<unknown> = Promise.resolve();

  constructor(study: Study) {
    this.study = $state.raw(study);
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  split(node_id: number, plan: Omit<Schemas["SplitEdit"], "version">): Promise<void> {
    return this.#editTree(({ id: study_id, version }) =>
      api.PUT("/api/v1/studies/{study_id}/nodes/{node_id}/split", {
        ...at({ study_id, node_id }),
        body: { ...plan, version },
      }),
    );
  }

  merge(node_id: number): Promise<void> {
    return this.#editTree(({ id: study_id, version }) =>
      api.DELETE("/api/v1/studies/{study_id}/nodes/{node_id}/split", {
        params: { path: { study_id, node_id }, query: { version } },
      }),
    );
  }

  delete(node_id: number): Promise<void> {
    return this.#editTree(({ id: study_id, version }) =>
      api.DELETE("/api/v1/studies/{study_id}/nodes/{node_id}", {
        params: { path: { study_id, node_id }, query: { version } },
      }),
    );
  }

  rename(node_id: number, name: string): Promise<void> {
    return this.#editTree(({ id: study_id, version }) =>
      api.PATCH("/api/v1/studies/{study_id}/nodes/{node_id}", {
        ...at({ study_id, node_id }),
        body: { name: name || null, version },
      }),
    );
  }

  change(changes: Changes): Promise<void> {
    return this.#inTurn(() => this.#patch(changes));
  }

  undo(): Promise<void> {
    return this.#inTurn(async () => {
      const [present, tree] = [this.study.tree, this.#past.at(-1)];
      if (!tree) return;
      await this.#patch({ tree });
      [this.#past, this.#future] = [this.#past.slice(0, -1), [...this.#future, present]];
    });
  }

  redo(): Promise<void> {
    return this.#inTurn(async () => {
      const [present, tree] = [this.study.tree, this.#future.at(-1)];
      if (!tree) return;
      await this.#patch({ tree });
      [this.#past, this.#future] = [[...this.#past, present], this.#future.slice(0, -1)];
    });
  }

  async #patch(changes: Changes): Promise<void> {
    const { id: study_id, version } = this.study;
    const request = { ...at({ study_id }), body: { ...changes, version } };
    this.study = await ok(api.PATCH("/api/v1/studies/{study_id}", request));
  }

  #editTree(request: (study: Study) => Parameters<typeof ok<Study>>[0]): Promise<void> {
    return this.#inTurn(async () => {
      const before = this.study;
      this.study = await ok(request(before));
      if (this.study.version === before.version) return;
      [this.#past, this.#future] = [[...this.#past, before.tree], []];
    });
  }

  /** Take in what someone else has changed. Undoing past that would silently discard it. */
  async reload(): Promise<void> {
    const study_id = this.study.id;
    const latest = await ok(api.GET("/api/v1/studies/{study_id}", at({ study_id })));
    if (latest.version > this.study.version) {
      [this.study, this.#past, this.#future] = [latest, [], []];
    }
  }

  /** Each edit waits for the one before, whose version it needs. */
  #inTurn(edit: () => Promise<void>): Promise<void> {
    const done = this.#lastEdit.then(edit).catch(async (error: ApiError) => {
      if (error.problem?.status !== 409) throw error;
      await this.reload();
      throw new Error("The study was changed elsewhere. This is its latest state; try again.");
    });
    this.#lastEdit = done.catch(() => undefined);
    return done;
  }
}
