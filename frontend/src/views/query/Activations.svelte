<!-- The hidden units of each term of the query, and of the result of its arithmetic. -->
<script lang="ts">
  import { max } from "d3";
  import { api, ok } from "../../api/client";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { tracking } from "../../state/task.svelte";
  import { theme } from "../../state/theme.svelte";
  import FigureMenu from "../../ui/figure/FigureMenu.svelte";

  const { inquiry } = useExperiment();
  const SIGNS: Record<number, string> = { "-1": "−", 0: "=", 1: "+" };

  const activations = tracking(({ signal }) => {
    if (!inquiry.question) return undefined;
    const { model_id, body } = inquiry.question;
    const params = { path: { model_id }, query: { query: body.query } };
    return ok(api.GET("/api/v1/models/{model_id}/activations", { params, signal }));
  });
  const strips = $derived(activations.error ? [] : (activations.value ?? []));
  const arithmetic = $derived(strips.some(({ sign }) => sign === 0));
  const strongest = $derived(max(strips, ({ values }) => max(values, Math.abs)) || 1);

  const draw = (values: number[]) => (canvas: HTMLCanvasElement) => {
    [canvas.width, canvas.height] = [values.length, 1];
    const context = canvas.getContext("2d")!;
    const [positive, negative] = ["--accent", "--bad"].map((name) => theme.colour(name));
    values.forEach((value, unit) => {
      context.fillStyle = value > 0 ? positive : negative;
      context.globalAlpha = Math.abs(value) / strongest;
      context.fillRect(unit, 0, 1, 1);
    });
  };
</script>

{#if strips.length}
  <figure class="stack" aria-label="Hidden units" data-chart="Hidden units">
    <figcaption class="row muted small">
      <span class="grow">{strips[0].values.length} hidden units</span>
      <span class="swatch" style:background="var(--bad)"></span>negative
      <span class="swatch" style:background="var(--accent)"></span>positive
      <FigureMenu />
    </figcaption>
    <div>
      {#each strips as { label, sign, values }, index (index)}
        <button
          class="clip"
          title={label}
          onclick={() => (inquiry.selected = sign ? label : undefined)}
        >
          {#if arithmetic}<span class="muted">{SIGNS[sign]}</span>{/if}
          {sign ? label : "result"}
        </button>
        <canvas {@attach draw(values)}></canvas>
      {/each}
    </div>
  </figure>
{/if}

<style>
  figure,
  figcaption {
    flex: none;
    gap: 4px;
  }

  div {
    display: grid;
    grid-template-columns: fit-content(96px) minmax(0, 1fr);
    align-items: center;
    gap: 2px 8px;
  }

  canvas {
    width: 100%;
    height: 16px;
    border-radius: 2px;
    background: var(--well);
    image-rendering: pixelated;
  }
</style>
