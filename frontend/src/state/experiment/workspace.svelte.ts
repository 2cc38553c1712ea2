import { createContext } from "svelte";
import { api, at, ok } from "../../api/client";
import type { Role, Schemas } from "../../api/types";
import { attempt } from "../toasts.svelte";
import { Comparison } from "./comparison.svelte";
import { Inquiry } from "./inquiry.svelte";
import { type Experiment, type Hyperparameter, type Label, measuresOf, type Model } from "./model";
import { steady } from "./steady";

/** An idle experiment is polled too, since scripts and other people can add to it. */
const POLL_MS = { busy: 700, idle: 10_000 };

type Request<T> = Parameters<typeof ok<T>>[0];

/** Everything that the views of one open experiment share. */
export class ExperimentWorkspace {
  experiment: Experiment;
  readonly hyperparameters: Hyperparameter[];
  readonly role: Role;
  readonly comparison: Comparison;
  readonly inquiry: Inquiry;

  /** Why the last poll failed, until one succeeds. */
  outage = $state.raw<Error>();
  /** The dialog that adds models, which several views can open. */
  adding = $state.raw<{ by: "training" | "sweep" | "import"; variationOf?: Model }>();

  #asked = 0;
  #answered = $state(0);
  /** The model that the user added last, until it is ready. */
  #awaitedId = $state<string>();

  constructor(experiment: Experiment, hyperparameters: Hyperparameter[], role: Role) {
    this.experiment = $state.raw(experiment);
    this.hyperparameters = hyperparameters;
    this.role = role;
    this.comparison = new Comparison(this);
    this.inquiry = new Inquiry(this);
    $effect(() => {
      void this.#answered;
      const wait = this.experiment.busy ? POLL_MS.busy : POLL_MS.idle;
      const timer = setTimeout(() => this.refresh(), wait);
      return () => clearTimeout(timer);
    });
    // The best model is active while models arrive. After that, rescoring must not swap it.
    $effect(() => {
      if (!this.experiment.busy) this.comparison.keepActive();
    });
    $effect(() => {
      const added = this.models.find(({ id }) => id === this.#awaitedId);
      if (added) [this.comparison.chosenId, this.#awaitedId] = [added.id, undefined];
    });
  }

  /** The finished models that are not hidden. */
  readonly models = $derived.by(
    steady(() => this.experiment.models.filter((m) => m.state === "succeeded" && !m.hidden)),
  );
  readonly measures = $derived.by(
    steady(() => measuresOf(this.hyperparameters, this.experiment.metrics)),
  );
  readonly labels = $derived.by(steady(() => this.experiment.labels));
  readonly #judgedBy = $derived.by(
    steady(() => [this.labels, this.experiment.lexicon, this.experiment.lexicon_name]),
  );
  /** By model, the job of each final evaluation that was run here and still holds. */
  readonly evaluations = $derived.by((): Record<string, string> => (void this.#judgedBy, {}));

  /** The path parameters of a request about this experiment. */
  get here() {
    return at({ experiment_id: this.experiment.id });
  }

  async refresh(): Promise<void> {
    const turn = ++this.#asked;
    try {
      const latest = await ok(api.GET("/api/v1/experiments/{experiment_id}", this.here));
      if (turn > this.#answered) [this.experiment, this.outage] = [latest, undefined];
    } catch (error) {
      this.outage = error as Error;
    }
    this.#answered = Math.max(turn, this.#answered);
  }

  /** Make a change, and take in all that follows from it. */
  async change<T>(request: Request<T>): Promise<T> {
    const reply = await ok(request);
    await this.refresh();
    return reply;
  }

  /** As `change`, for an action that has no place of its own to show a failure. */
  act<T>(request: Request<T>): Promise<T | undefined> {
    return attempt(this.change(request));
  }

  /** Train or import a model, which becomes the active one when it is ready. */
  async addModel(request: Request<Model>): Promise<Model> {
    const model = await ok(request);
    this.#awaitedId = model.id;
    await this.refresh();
    return model;
  }

  edit(body: Schemas["ExperimentEdit"]) {
    return this.act(api.PATCH("/api/v1/experiments/{experiment_id}", { ...this.here, body }));
  }

  editModel({ id: model_id }: Model, body: Schemas["ModelEdit"]) {
    return this.act(api.PATCH("/api/v1/models/{model_id}", { ...at({ model_id }), body }));
  }

  cancelModel({ id: model_id }: Model) {
    return this.act(api.POST("/api/v1/models/{model_id}/cancel", at({ model_id })));
  }

  addLabel(label: Schemas["NewLabel"]) {
    this.comparison.keepActive();
    const request = { ...this.here, body: { labels: [label] } };
    return this.change(api.POST("/api/v1/experiments/{experiment_id}/labels", request));
  }

  deleteLabel({ id: label_id, version }: Pick<Label, "id" | "version">) {
    const params = { path: { label_id }, query: { version } };
    return this.act(api.DELETE("/api/v1/labels/{label_id}", { params }));
  }
}

export const [useExperiment, provideExperiment] = createContext<ExperimentWorkspace>();
