<!-- One hyperparameter in the sweep form: fixed, a list of values, or a range. -->
<script lang="ts">
  import type { Hyperparameter } from "../../state/experiment/model";
  import Segmented from "../../ui/Segmented.svelte";
  import type { Row } from "./space";
  import ValueInput from "./ValueInput.svelte";

  interface Props {
    info: Hyperparameter;
    row: Row;
    /** Whether a range is cut into steps. */
    gridded: boolean;
    /** Called when the pointer or the focus arrives. */
    onvisit: () => void;
  }

  let { info, row = $bindable(), gridded, onvisit }: Props = $props();
  const MODES: { value: Row["mode"]; label: string }[] = [
    { value: "fixed", label: "Fixed" },
    { value: "values", label: "Values" },
    { value: "range", label: "Range" },
  ];
  const { name } = $derived(info);
</script>

<li class={["row", row.mode !== "fixed" && "varied"]} onpointerenter={onvisit} onfocusin={onvisit}>
  <span>{name}</span>
  <div class="modes">
    <Segmented
      label="How {name} is set"
      options={info.choices ? MODES.slice(0, 2) : MODES}
      bind:value={row.mode}
    />
  </div>
  {#if row.mode === "fixed"}
    <ValueInput {info} bind:value={row.fixed} />
  {:else if row.mode === "values"}
    <input class="grow" aria-label="Values of {name}" required bind:value={row.values} />
  {:else}
    <ValueInput {info} label="Lowest {name}" bind:value={row.range.low} />
    <ValueInput {info} label="Highest {name}" bind:value={row.range.high} />
    {#if gridded || row.range.steps}
      <input
        class="grow"
        type="number"
        min="2"
        aria-label="Steps of {name}"
        placeholder="3 steps"
        bind:value={row.range.steps}
      />
    {/if}
    <label class="row"><input type="checkbox" bind:checked={row.range.log} />log</label>
  {/if}
</li>

<style>
  li {
    flex: none;
    gap: 6px;
  }

  span {
    flex: none;
    width: 96px;
    color: var(--muted);
  }

  .varied span {
    color: var(--accent);
    font-weight: 600;
  }

  .modes {
    display: flex;
    flex: none;
    width: 172px;
  }

  label {
    flex: none;
    gap: 0;
  }
</style>
