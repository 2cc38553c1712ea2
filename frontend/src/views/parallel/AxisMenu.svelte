<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { Dimension } from "../../state/experiment/dimension";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Button from "../../ui/Button.svelte";
  import Popover from "../../ui/Popover.svelte";
  import Segmented from "../../ui/Segmented.svelte";
  import type { PlotSettings } from "./settings.svelte";

  const { dimension, settings, x }: { dimension: Dimension; settings: PlotSettings; x: number } =
    $props();
  const { comparison } = useExperiment();
  const { name, label, help, kinds, scale } = $derived(dimension);
</script>

<Popover width={240}>
  {#snippet trigger(opens)}
    <button class="row muted small" aria-label="{label} options" style:left="{x}px" {...opens}>
      {scale.kind}{settings.flipped[name] ? " ↓" : ""}<ChevronDown size={11} aria-hidden="true" />
    </button>
  {/snippet}
  {#snippet children(close)}
    <h3>{label}</h3>
    <p class="muted">{help}</p>
    {#if kinds.length > 1}
      <Segmented
        wide
        label="Scale"
        options={kinds.map((value) => ({ value, label: value }))}
        bind:value={() => scale.kind, (kind) => (comparison.scales[name] = kind)}
      />
    {/if}
    <div class="row">
      <Button onclick={() => settings.flip(name)}>Flip</Button>
      <Button onclick={() => ((comparison.colourBy = name), close())}>Colour by it</Button>
      <Button onclick={() => (comparison.showing[name] = false)}>Hide</Button>
    </div>
  {/snippet}
</Popover>

<style>
  button {
    position: absolute;
    top: calc(100% + 6px);
    gap: 1px;
    padding: 2px 2px 2px 5px;
    border-radius: 4px;
    white-space: nowrap;
    translate: -50%;
  }

  button:hover {
    background: var(--well);
  }
</style>
