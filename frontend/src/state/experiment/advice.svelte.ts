import { index } from "d3";
import { api, at, ok } from "../../api/client";
import type { Schemas } from "../../api/types";
import { type Task, tracking } from "../task.svelte";
import { limitsOf } from "./limits";
import { afterLull } from "./lull";
import type { Model } from "./model";
import { steady } from "./steady";
import type { ExperimentWorkspace } from "./workspace.svelte";

export type Effect = Schemas["Effect"];

export const MORE_TRIALS = 5;
export const MORE_SEEDS = 4;

/** What the models so far say of one metric: what moves it, which is best, and what to try next. */
export class Advice {
  #workspace: ExperimentWorkspace;
  #here: ExperimentWorkspace["here"];

  /** The name of the metric that the user has chosen to judge by. */
  wanted = $state("score");
  /** Among the models that pass the filters. */
  readonly importance: Task<Schemas["Importance"]>;
  /** Among all the models, since the best was picked from them all. */
  readonly contest: Task<Schemas["Contest"]>;

  constructor(workspace: ExperimentWorkspace) {
    [this.#workspace, this.#here] = [workspace, workspace.here];
    this.importance = tracking(({ signal }) => {
      const [metric, models] = [this.objective?.name, this.filteredIds];
      if (!metric) return undefined;
      const request = { ...this.#here, body: { metric, models }, signal };
      return afterLull(signal, () =>
        api.POST("/api/v1/experiments/{experiment_id}/importance", request),
      );
    });
    this.contest = tracking(({ signal }) => {
      return this.objective && this.contestOn(this.objective.name, signal);
    });
    // An answer stays while the next is on its way, but never under another metric's name.
    const metric = $derived(this.objective?.name);
    $effect(() => {
      void metric;
      this.importance.value = this.contest.value = undefined;
    });
  }

  /** The metrics that some model has. Each is a new object when the models change. */
  readonly metrics = $derived.by(() =>
    this.#workspace.comparison.dimensions.filter(
      ({ role, values }) => role === "metric" && values.some((value) => value !== null),
    ),
  );
  readonly objective = $derived.by(
    () => this.metrics.find(({ name }) => name === this.wanted) ?? this.metrics.at(0),
  );
  readonly filteredIds = $derived.by(
    steady(() => {
      const { models, keptModels } = this.#workspace.comparison;
      return keptModels.map((model) => models[model].id);
    }),
  );
  /** By model, where there is enough to tell any two apart. */
  readonly standings = $derived.by(() => {
    const judged = this.contest.value?.models.filter(({ margin }) => margin !== null) ?? [];
    return index(judged, ({ id }) => id);
  });

  effectOf(name: string): Effect | undefined {
    return this.importance.value?.effects.find((effect) => effect.name === name);
  }

  contestOn(metric: string, signal: AbortSignal): Promise<Schemas["Contest"]> {
    const request = { params: { ...this.#here.params, query: { metric } }, signal };
    return afterLull(signal, () =>
      api.GET("/api/v1/experiments/{experiment_id}/contenders", request),
    );
  }

  /** Search within the brushes, learning from the models so far. */
  async trainMore(): Promise<void> {
    const { clauses, brushes: spans } = this.#workspace.comparison;
    const brushes = Object.fromEntries(
      clauses.flatMap((dimension) => {
        const limits = limitsOf(dimension, spans[dimension.name]!);
        return limits ? [[dimension.name, limits]] : [];
      }),
    );
    const body = { brushes, trials: MORE_TRIALS, objective: this.objective?.name };
    const request = { ...this.#here, body };
    const proposal = api.POST("/api/v1/experiments/{experiment_id}/sweep-proposals", request);
    await this.#workspace.startSweep(await ok(proposal));
  }

  /** Train a model's settings again with other seeds. */
  async repeat({ id: model_id }: Model): Promise<void> {
    const request = { ...at({ model_id }), body: { seeds: MORE_SEEDS } };
    const proposal = api.POST("/api/v1/models/{model_id}/repeat-proposals", request);
    await this.#workspace.startSweep(await ok(proposal));
  }
}
