import { createContext } from "svelte";
import { api, at, ok } from "../../api/client";
import type { Role, Schemas } from "../../api/types";
import { onChange } from "../live.svelte";
import { roleIn } from "../session.svelte";
import { attempt } from "../toasts.svelte";
import { Advice } from "./advice.svelte";
import { Comparison } from "./comparison.svelte";
import { Inquiry } from "./inquiry.svelte";
import { type Experiment, type Hyperparameter, type Label, measuresOf, type Model } from "./model";
import { Queue } from "./queue.svelte";
import { steady } from "./steady";

export const ARRANGEMENTS = { words: "Words", tuning: "Tuning", matrix: "Scatter matrix" };

type Request<T> = Parameters<typeof ok<T>>[0];

/** Everything that the views of one open experiment share. */
export class ExperimentWorkspace {
  experiment: Experiment;
  readonly hyperparameters: Hyperparameter[];
  role: Role;
  readonly comparison: Comparison;
  readonly inquiry: Inquiry;
  readonly advice: Advice;
  readonly queue = new Queue(this);
  /** `error` says why the experiment can no longer be read. */
  readonly live: { error?: Error };

  arrangement = $state<keyof typeof ARRANGEMENTS>("words");
  /** The model whose words are set beside the active one's, in the explorer's place. */
  rivalId = $state<string>();
  /** The dialog that adds models, which several views can open. */
  adding = $state.raw<{ by: "training" | "sweep" | "import"; variationOf?: Model }>();

  #asked = 0;
  #answered = 0;
  /** The model that the user added last, until it is ready. */
  #awaitedId = $state<string>();

  constructor(experiment: Experiment, hyperparameters: Hyperparameter[], role: Role) {
    this.experiment = $state.raw(experiment);
    this.hyperparameters = hyperparameters;
    this.role = $state(role);
    this.comparison = new Comparison(this);
    this.inquiry = new Inquiry(this);
    this.advice = new Advice(this);
    const { id, project_id } = experiment;
    this.live = onChange(project_id, [`experiment:${id}`, "project"], async () => {
      [this.role] = await Promise.all([roleIn(project_id), this.#refresh()]);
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

  /** Viewers filter, query and ask, and change nothing that others see. */
  get editable(): boolean {
    return this.role !== "viewer";
  }

  async #refresh(): Promise<void> {
    const turn = ++this.#asked;
    const latest = await ok(api.GET("/api/v1/experiments/{experiment_id}", this.here));
    if (turn > this.#answered) [this.experiment, this.#answered] = [latest, turn];
  }

  /** Make a change, and take in all that follows from it, or the change that came before it. */
  async change<T>(request: Request<T>): Promise<T> {
    try {
      return await ok(request);
    } finally {
      // The change stands even if this fails, and `live` then catches up.
      await this.#refresh().catch(() => undefined);
    }
  }

  /** As `change`, for an action that has no place of its own to show a failure. */
  act<T>(request: Request<T>): Promise<T | undefined> {
    return attempt(this.change(request));
  }

  /** Train or import a model, which becomes the active one when it is ready. */
  async addModel(request: Request<Model>): Promise<Model> {
    const model = await this.change(request);
    this.#awaitedId = model.id;
    return model;
  }

  startSweep(body: Schemas["SweepFile-Input"]) {
    const request = { ...this.here, body };
    return this.change(api.POST("/api/v1/experiments/{experiment_id}/sweeps", request));
  }

  compareWith(rival: Model): void {
    this.comparison.keepActive();
    [this.arrangement, this.rivalId] = ["words", rival.id];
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

  editLabel({ id: label_id, version }: Label, edit: Omit<Schemas["LabelEdit"], "version">) {
    const request = { ...at({ label_id }), body: { ...edit, version } };
    return this.change(api.PATCH("/api/v1/labels/{label_id}", request));
  }

  deleteLabel({ id: label_id, version }: Label) {
    const params = { path: { label_id }, query: { version } };
    return this.act(api.DELETE("/api/v1/labels/{label_id}", { params }));
  }
}

export const [useExperiment, provideExperiment] = createContext<ExperimentWorkspace>();
