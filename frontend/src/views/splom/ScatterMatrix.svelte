<!-- Every pair of dimensions: scatter plots below the diagonal, and correlations above it. -->
<script lang="ts">
  import Grid from "@lucide/svelte/icons/grid-3x3";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import ModelRamp from "../../ui/ModelRamp.svelte";
  import Notice from "../../ui/Notice.svelte";
  import Panel from "../../ui/Panel.svelte";
  import { correlation } from "./correlation";
  import { Matrix } from "./matrix";
  import Points from "./Points.svelte";

  const { comparison } = useExperiment();
  const MARGIN = { left: 60, bottom: 44, top: 8, right: 8 };
  const LEAST_CELL = 44;
  let width = $state(0);
  let height = $state(0);

  const dimensions = $derived(comparison.shown);
  const drawable = $derived(comparison.models.length > 0 && dimensions.length > 1);
  const cell = (room: number) => Math.max(LEAST_CELL, Math.floor(room / dimensions.length));
  const matrix = $derived(
    new Matrix(
      dimensions,
      cell(width - MARGIN.left - MARGIN.right),
      cell(height - MARGIN.top - MARGIN.bottom),
    ),
  );
  const signed = (value: number) => value.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
</script>

<Panel title="Scatter matrix" chart={drawable}>
  {#snippet tools()}
    <span class="muted small clip grow">
      <span id="matrix-keys" class="screen-only">
        Arrows pick a plot, and after Enter move its brush. Shift stretches it.
      </span>
      <span class="caption">
        <span class="screen-only">Drag in a plot to filter.</span>
        Numbers are rank correlations among the filtered models.
      </span>
    </span>
  {/snippet}
  {#if !drawable}
    <Notice icon={Grid} title="Nothing to compare yet">
      <p>The matrix needs some models, and two axes or more.</p>
    </Notice>
  {:else}
    <div class="frame scroll" bind:clientWidth={width} bind:clientHeight={height}>
      <div
        class="matrix"
        style:left="{MARGIN.left}px"
        style:top="{MARGIN.top}px"
        style:grid-template="repeat({dimensions.length}, {matrix.cellHeight}px) / repeat({dimensions.length},
        {matrix.cellWidth}px)"
      >
        {#each dimensions as down, row (down.name)}
          {#each dimensions as across, column (across.name)}
            {#if column < row}
              <div class="plot"></div>
            {:else if column === row}
              <div class="name small" title={down.help}><span>{down.label}</span></div>
            {:else}
              {const rho = $derived(correlation(down, across, comparison.kept))}
              <div
                class={["rho small number", Math.abs(rho ?? 0) < 0.3 && "muted"]}
                title="{down.label} and {across.label}"
                style:--tone={(rho ?? 0) < 0 ? "var(--bad)" : "var(--accent)"}
                style:--strength="{Math.abs(rho ?? 0) * 45}%"
              >
                {rho === undefined ? "–" : signed(rho)}
              </div>
            {/if}
          {/each}
        {/each}
        <svg aria-hidden="true">
          {#each dimensions as { name, scale }, index (name)}
            {#each index ? scale.ticks(matrix.cellHeight / 40) : [] as { at, label } (label)}
              <text x="-4" y={matrix.y(index, at)}>{label}</text>
            {/each}
            {#if index < dimensions.length - 1}
              {#each scale.ticks(matrix.cellWidth / 44) as { at, label } (label)}
                <text transform="translate({matrix.x(index, at)},{matrix.height + 5}) rotate(-50)">
                  {label}
                </text>
              {/each}
            {/if}
          {/each}
        </svg>
        <Points {matrix} />
      </div>
    </div>
    <footer class="row muted small">
      <span class="swatch" style:background="var(--focus)"></span>
      <span class="grow clip">{comparison.active?.name}</span>
      {comparison.colouring?.label}<ModelRamp />
    </footer>
  {/if}
</Panel>

<style>
  .frame {
    position: relative;
    user-select: none;
  }

  :global(section:has([role="application"]:focus-visible)) .caption,
  :global(section:not(:has([role="application"]:focus-visible))) #matrix-keys {
    display: none;
  }

  footer {
    padding: 4px 12px 8px;
  }

  .matrix {
    position: absolute;
    display: grid;
  }

  .matrix > div {
    display: grid;
    place-items: center;
    place-content: center;
    margin: 1px;
    border-radius: 3px;
  }

  .plot {
    border: 1px solid var(--rule);
  }

  .name {
    background: var(--well);
    font-weight: 500;
    line-height: 1.15;
    text-align: center;
    z-index: 1;
    font-size: 10px;
  }

  .rho {
    background: color-mix(in srgb, var(--tone) var(--strength), transparent);
  }

  svg {
    position: absolute;
    overflow: visible;
    fill: var(--muted);
    font-size: 10px;
    text-anchor: end;
    dominant-baseline: central;
    pointer-events: none;
  }
</style>
