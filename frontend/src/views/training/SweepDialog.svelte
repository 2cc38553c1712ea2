<script lang="ts">
  import { api, ok } from "../../api/client";
  import { afterLull } from "../../state/experiment/lull";
  import { duration } from "../../state/experiment/progress";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { Task, tracking } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import Failure from "../../ui/Failure.svelte";
  import { counted, rounded } from "../../ui/format";
  import Segmented from "../../ui/Segmented.svelte";
  import ConfigFile from "./ConfigFile.svelte";
  import PretrainedField from "./PretrainedField.svelte";
  import { rowsOf, spaceOf, type SweepFile } from "./space";
  import SpaceRow from "./SpaceRow.svelte";
  import { STRATEGIES } from "./strategies";

  const { onclose }: { onclose: () => void } = $props();
  const workspace = useExperiment();
  const declared = workspace.hyperparameters;
  const { here, experiment } = workspace;
  const FIRST: SweepFile = { space: { window: [2, 5, 10], retro: [0, 0.5] } };

  function draftOf(file: SweepFile) {
    const { strategy = "grid", trials = 20, rounds = 3, objective = "score", seed = 0 } = file;
    const [rows, pretrained] = [rowsOf(declared, file), file.pretrained ?? null];
    const { informed = false } = file;
    return { strategy, trials, rounds, objective, seed, informed, rows, pretrained };
  }

  /** One model's repeats are no search to start from. */
  const last = experiment.sweeps.findLast(
    ({ config }) => `${Object.keys(config.space)}` !== "seed",
  );
  let draft = $state(draftOf(last?.config ?? FIRST));
  let explained = $state.raw(declared[0]);
  const starting = new Task<void>();

  const strategy = $derived(STRATEGIES.find(({ value }) => value === draft.strategy)!);
  const applicable = $derived(declared.filter(({ name }) => name !== "lockf" || draft.pretrained));
  const config = $derived<SweepFile>({
    experiment: experiment.id,
    strategy: draft.strategy,
    ...Object.fromEntries(strategy.settings.map((setting) => [setting, draft[setting]])),
    ...(draft.informed && !strategy.gridded && { informed: true }),
    ...spaceOf(applicable, draft.rows),
    ...(draft.pretrained && { pretrained: draft.pretrained }),
  });

  const check = (body: SweepFile) =>
    api.POST("/api/v1/experiments/{experiment_id}/sweep-estimates", { ...here, body });
  const estimate = tracking(({ signal }) => {
    const body = config;
    return afterLull(signal, () => check(body));
  });

  async function load(file: SweepFile) {
    await ok(check(file));
    draft = draftOf(file);
  }

  async function start() {
    await workspace.startSweep(config);
    onclose();
  }
</script>

<Dialog title="New sweep" width={980} {onclose} onsubmit={() => starting.run(start)}>
  <div class="columns">
    <div class="stack">
      <Segmented wide label="Strategy" options={STRATEGIES} bind:value={draft.strategy} />
      <p class="muted">{strategy.help}</p>
      <ul class="stack">
        {#each applicable as info (info.name)}
          <SpaceRow
            {info}
            gridded={strategy.gridded}
            onvisit={() => (explained = info)}
            bind:row={draft.rows[info.name]}
          />
        {/each}
      </ul>
      <p class="help muted small"><b>{explained.name}</b> {explained.help}</p>
      <div class="row">
        <PretrainedField
          bind:value={draft.pretrained}
          onsize={(fixed) => Object.assign(draft.rows.size, { mode: "fixed", fixed })}
        />
        {#each strategy.settings as setting (setting)}
          <label class={["field", setting]}>
            <span>{setting}</span>
            {#if setting === "objective"}
              <select bind:value={draft.objective}>
                {#each experiment.metrics as { name, label } (name)}
                  <option value={name}>{label}</option>
                {/each}
              </select>
            {:else}
              <input type="number" required min="0" bind:value={draft[setting]} />
            {/if}
          </label>
        {/each}
      </div>
      {#if !strategy.gridded}
        <label class="row">
          <input type="checkbox" bind:checked={draft.informed} />
          Build on the models so far, and repeat none of them
        </label>
      {/if}
    </div>
    <ConfigFile {config} onload={load} />
  </div>
  {#snippet footer()}
    <div class="grow" role="status">
      {#if estimate.error ?? starting.error}
        <Failure error={estimate.error ?? starting.error} />
      {:else if estimate.value}
        {const { trials, trainings, seconds, bytes } = $derived(estimate.value)}
        <b>{draft.strategy === "multiscale" ? "Up to " : ""}{counted(trials, "trial")}</b>
        <span class="muted">
          {#if trainings < trials}from {counted(trainings, "training")}{/if}
          · about {duration(seconds)} · {rounded(bytes / 1e6, 2)} MB on disk
        </span>
      {/if}
    </div>
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={Boolean(estimate.error) || starting.running}>
      Start sweep
    </Button>
  {/snippet}
</Dialog>

<style>
  .help {
    flex: none;
    min-height: 2lh;
  }

  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 310px;
    gap: 16px;
  }

  ul {
    gap: 4px;
  }

  .field {
    width: 76px;
  }

  label span {
    text-transform: capitalize;
  }

  .objective {
    width: 150px;
  }

  b {
    font-weight: 600;
  }
</style>
