/** A view's state in the address bar, so that a reload, a link or a finding restores it. */
import { createContext } from "svelte";
import { type GenericSchema, is } from "valibot";
import { api, type ApiError, at, ok } from "../../api/client";
import { router } from "../router.svelte";
import { attempt } from "../toasts.svelte";
import { decode, encode, readings, type Shelf } from "./codec";
import { packAside } from "./packer";

/** Browsers limit how often the address may change. */
const WRITE_SPACING_MS = 350;

/** Only what the server refuses is lost. Any other failure is worth another try. */
function unlessRefused(error: ApiError): undefined {
  if (error.problem.status !== 404 && error.problem.status !== 422) throw error;
}

const shelfOf = (project_id: string): Shelf => ({
  async put(text) {
    const request = { ...at({ project_id }), body: { text } };
    return (await ok(api.POST("/api/v1/projects/{project_id}/address-parts", request))).digest;
  },
  get(digest) {
    const request = { ...at({ project_id, digest }), parseAs: "text" } as const;
    const part = api.GET("/api/v1/projects/{project_id}/address-parts/{digest}", request);
    return ok(part).catch(unlessRefused);
  },
});

/* eslint-disable svelte/prefer-svelte-reactivity -- nothing is drawn from the maps */
export class Address {
  /** The parameters that could not be restored. */
  lost = $state.raw<string[]>([]);

  #values = new Map<string, unknown>();
  #texts = new Map<string, string>();
  #shelf: Shelf;
  #visit = router.visit;
  #writing = false;
  #changed = false;

  private constructor(projectId: string) {
    this.#shelf = shelfOf(projectId);
  }

  /** Read the address bar. `finding=ID` stands for all of that finding's parameters. */
  static async open(projectId: string): Promise<Address> {
    const address = new Address(projectId);
    const { finding, ...given } = Object.fromEntries(new URLSearchParams(location.search));
    if (finding) {
      const request = api.GET("/api/v1/findings/{finding_id}", at({ finding_id: finding }));
      const found = await ok(request).catch(unlessRefused);
      if (found) address.#values = new Map(Object.entries(found.state));
      else address.lose("finding");
    }
    for (const [name, text] of Object.entries(given)) {
      address.#values.set(name, await decode(text, address.#shelf));
    }
    return address;
  }

  /** All the parameters, as a finding keeps them. */
  get state(): Record<string, unknown> {
    return Object.fromEntries(this.#values);
  }

  /** A parameter's value, unless it is absent or does not fit the schema. */
  read<T>(name: string, schema: GenericSchema<T>): T | undefined {
    if (!this.#values.has(name)) return undefined;
    const value = readings(this.#values.get(name)).find((each) => is(schema, each));
    if (value === undefined) this.lose(name);
    return value as T | undefined;
  }

  /** Write a parameter whenever what `get` reads changes. Undefined leaves it out. */
  track(name: string, get: () => unknown): void {
    $effect(() => {
      const value = $state.snapshot(get());
      if (value === undefined) this.#values.delete(name);
      else this.#values.set(name, value);
      this.#texts.delete(name);
      this.#changed = true;
      if (!this.#writing) this.#write();
    });
  }

  lose(name: string): void {
    this.#values.delete(name);
    this.lost = [...this.lost, name];
  }

  async #write(): Promise<void> {
    this.#writing = true;
    // Let the effects that run together finish first.
    await Promise.resolve();
    while (this.#changed) {
      this.#changed = false;
      const search = await attempt(this.#search());
      if (router.visit !== this.#visit) return;
      if (search) history.replaceState(null, "", `?${search}`);
      await new Promise((resolve) => setTimeout(resolve, WRITE_SPACING_MS));
    }
    this.#writing = false;
  }

  async #search(): Promise<URLSearchParams> {
    const search = new URLSearchParams();
    for (const [name, value] of [...this.#values].filter(([, value]) => value !== undefined)) {
      const text = this.#texts.get(name) ?? (await encode(value, this.#shelf, packAside));
      if (this.#values.get(name) === value) this.#texts.set(name, text);
      search.set(name, text);
    }
    return search;
  }
}

export const [useAddress, provideAddress] = createContext<Address>();

/** Restore a reactive property, and keep it in the address while it differs from what it is now. */
export function keep<Owner, Key extends keyof Owner & string>(
  owner: Owner,
  key: Key,
  schema: GenericSchema<NoInfer<Owner[Key]>>,
  name: string = key,
): void {
  const address = useAddress();
  const usual = JSON.stringify(owner[key]);
  owner[key] = address.read(name, schema) ?? owner[key];
  address.track(name, () => (JSON.stringify(owner[key]) === usual ? undefined : owner[key]));
}

/** As `keep`, for state that belongs to one component. */
export function kept<T>(name: string, schema: GenericSchema<T>, usual: NoInfer<T>): { current: T } {
  const box = $state({ current: usual });
  keep(box, "current", schema, name);
  return box;
}
