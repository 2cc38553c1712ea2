<script lang="ts">
  import Sliders from "@lucide/svelte/icons/sliders-horizontal";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Button from "../../ui/Button.svelte";
  import Popover from "../../ui/Popover.svelte";
  import Segmented from "../../ui/Segmented.svelte";
  import type { PlotSettings } from "./settings.svelte";

  const { settings }: { settings: PlotSettings } = $props();
  const { comparison, inquiry } = useExperiment();
  const MEASURES = [
    { value: false, label: "Cosine" },
    { value: true, label: "Rank" },
  ];
</script>

<Popover width={340}>
  {#snippet trigger(opens)}<Button icon={Sliders} label="Plot options" {...opens} />{/snippet}
  <label class="row">
    <input
      type="checkbox"
      bind:checked={() => settings.bundling, (on) => (settings.bundling = on)}
    />
    Bundle the lines
  </label>
  <label class="row">
    <input
      type="checkbox"
      bind:checked={() => settings.histograms, (on) => (settings.histograms = on)}
    />
    Histograms on the axes
  </label>
  <div class="field">
    <span>The heatmap shows</span>
    <Segmented wide label="The heatmap shows" options={MEASURES} bind:value={inquiry.ranks} />
  </div>
  <div class="field">
    <span>Axes</span>
    <ul>
      {#each comparison.dimensions as dimension (dimension.name)}
        <li>
          <label class="row" title={dimension.help}>
            <input
              type="checkbox"
              checked={comparison.shown.includes(dimension)}
              onchange={(event) =>
                (comparison.showing[dimension.name] = event.currentTarget.checked)}
            />
            <span class="clip">{dimension.label}</span>
          </label>
        </li>
      {/each}
    </ul>
  </div>
</Popover>

<style>
  ul {
    columns: 2;
    line-height: 22px;
  }
</style>
