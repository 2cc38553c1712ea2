<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { Dimension } from "../../state/experiment/dimension";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Button from "../../ui/Button.svelte";
  import { percent } from "../../ui/format";
  import Popover from "../../ui/Popover.svelte";
  import Segmented from "../../ui/Segmented.svelte";
  import type { PlotSettings } from "./settings.svelte";

  const { dimension, settings, x }: { dimension: Dimension; settings: PlotSettings; x: number } =
    $props();
  const { comparison, advice } = useExperiment();
  const { name, label, help, kinds, scale } = $derived(dimension);
  const share = $derived(advice.effectOf(name)?.share);
  const influence = $derived(
    share && `${label} explains ${percent(share)} of the variance in ${advice.objective?.label}.`,
  );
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
    {#if influence}<p>{influence}</p>{/if}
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
{#if share && influence}
  <span class="share row muted small" title={influence} style:left="{x}px">
    <span class="track"><span style:width="{share * 100}%"></span></span>{percent(share)}
  </span>
{/if}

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

  .share {
    position: absolute;
    top: calc(100% + 26px);
    gap: 4px;
    translate: -50%;
  }

  .track {
    display: flex;
    width: 28px;
    height: 4px;
    background: var(--rule);
  }

  .track span {
    background: var(--accent);
  }

  button:hover {
    background: var(--well);
  }
</style>
