<script lang="ts">
  import { untrack } from "svelte";
  import { api } from "../../api/client";
  import type { Model } from "../../state/experiment/model";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import Failure from "../../ui/Failure.svelte";
  import PretrainedField from "./PretrainedField.svelte";
  import ValueInput from "./ValueInput.svelte";

  const { variationOf, onclose }: { variationOf?: Model; onclose: () => void } = $props();
  const workspace = useExperiment();
  const original = untrack(() => variationOf);
  const before = {
    ...Object.fromEntries(workspace.hyperparameters.map((info) => [info.name, info.default])),
    ...original?.hyperparameters,
  };
  const values = $state({ ...before });
  const starting = new Task<void>();
  let pretrained = $state(original?.pretrained?.id ?? null);
  let name = $state("");
  let repeatable = $state(original?.threads === 1);

  async function start() {
    const { lockf, ...others } = values;
    const body = {
      hyperparameters: pretrained ? { ...others, lockf } : others,
      pretrained,
      threads: repeatable ? 1 : null,
      name: name.trim() || null,
    };
    const request = { ...workspace.here, body };
    await workspace.addModel(api.POST("/api/v1/experiments/{experiment_id}/models", request));
    onclose();
  }
</script>

<Dialog
  title={original ? `Train a variation of ${original.name}` : "Train a model"}
  width={720}
  {onclose}
  onsubmit={() => starting.run(start)}
>
  <ul>
    {#each workspace.hyperparameters as info (info.name)}
      <li class={["field", values[info.name] !== before[info.name] && "changed"]}>
        <b>{info.name}</b>
        <div class="row">
          <ValueInput
            {info}
            disabled={info.name === "lockf" && !pretrained}
            bind:value={values[info.name]}
          />
        </div>
        <span class="muted small">{info.help}</span>
      </li>
    {/each}
  </ul>
  <div class="row">
    <label class="field grow">
      <span>Name</span><input maxlength="200" placeholder="Optional" bind:value={name} />
    </label>
    <PretrainedField bind:value={pretrained} onsize={(size) => (values.size = size)} />
  </div>
  <Failure error={starting.error} />
  {#snippet footer()}
    <label class="row grow">
      <input type="checkbox" bind:checked={repeatable} />
      Use one thread, so that the seed repeats it exactly
    </label>
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={starting.running}>Start training</Button>
  {/snippet}
</Dialog>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 12px 16px;
  }

  li > b:first-child {
    color: var(--text);
    font-size: inherit;
    font-weight: 500;
  }

  li.changed > b:first-child {
    color: var(--accent);
  }
</style>
