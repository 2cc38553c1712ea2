import { api, type ApiError, at, ok } from "../../api/client";
import { settle, type Watch } from "../../api/jobs";
import type { Schemas, Table } from "../../api/types";
import { router } from "../../state/router.svelte";
import { roleIn } from "../../state/session.svelte";
import { type Task, tracking } from "../../state/task.svelte";

export type ReadOptions = Schemas["ReadOptions-Output"];

/** A table, and the corrections with which its file is read. */
export class TableFile {
  table = $state.raw<Table>();
  editable = $state(false);
  readonly reading: Task<void>;
  #here: { params: { path: { table_id: string } } };
  /** The corrections of a reading that is under way. */
  #trying = $state.raw<ReadOptions>();

  constructor(table_id: string) {
    this.#here = at({ table_id });
    this.reading = tracking((watch) => this.#open(watch));
  }

  get options(): ReadOptions {
    return (this.reading.running && this.#trying) || this.table!.options;
  }

  /** The ways to settle an ambiguity that stopped the last reading. */
  get choices() {
    return (this.reading.error as ApiError | undefined)?.problem?.choices ?? [];
  }

  correct(changes: Partial<ReadOptions>): void {
    const body = (this.#trying = { ...this.options, ...changes });
    this.reading.run((watch) => this.#read(body, watch));
  }

  async rename(name: string): Promise<void> {
    await ok(api.PATCH("/api/v1/tables/{table_id}", { ...this.#here, body: { name } }));
    this.table = { ...this.table!, name };
  }

  async #open(watch: Watch): Promise<void> {
    const table = await this.#fetch();
    this.editable = (await roleIn(table.project_id)) !== "viewer";
    this.table = table;
    if (table.reading) await this.#follow(table.reading, watch);
    else if (table.n_rows === null) await this.#read(table.options, watch);
  }

  async #read(body: ReadOptions, watch: Watch): Promise<void> {
    const job = await ok(api.POST("/api/v1/tables/{table_id}/readings", { ...this.#here, body }));
    if (job.table_id !== this.table!.id) return router.go(`/tables/${job.table_id}`);
    if (this.table!.n_rows === null) this.table = { ...this.table!, options: body };
    await this.#follow(job, watch);
  }

  async #follow(job: Schemas["IngestJob"], watch: Watch): Promise<void> {
    await settle(job, watch);
    const table = await this.#fetch();
    if (!watch.signal.aborted) this.table = table;
  }

  #fetch(): Promise<Table> {
    return ok(api.GET("/api/v1/tables/{table_id}", this.#here));
  }
}
