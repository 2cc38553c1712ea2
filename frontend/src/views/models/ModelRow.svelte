<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import Eye from "@lucide/svelte/icons/eye";
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import Compare from "@lucide/svelte/icons/git-compare-arrows";
  import Star from "@lucide/svelte/icons/star";
  import StickyNote from "@lucide/svelte/icons/sticky-note";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Measure } from "../../state/experiment/dimension";
  import { formatMetric } from "../../state/experiment/metrics";
  import { type Model, valueOf } from "../../state/experiment/model";
  import { describeProgress } from "../../state/experiment/progress";
  import { formatValue } from "../../state/experiment/scale";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Button from "../../ui/Button.svelte";
  import StandingMark from "../../ui/StandingMark.svelte";

  interface Props {
    model: Model;
    columns: Measure[];
    /** Tab stops at one row only, and the arrow keys lead to the others. */
    tabindex: 0 | -1;
    onfocus: () => void;
    onopen: () => void;
  }

  const { model, columns, tabindex, onfocus, onopen }: Props = $props();
  const workspace = useExperiment();
  const { comparison } = workspace;

  const { id, name, starred, hidden, health, state: stage, rescoring } = $derived(model);
  const compared = $derived(stage === "succeeded" && !hidden);
  const active = $derived(comparison.active?.id === id);

  function onkeydown(event: KeyboardEvent & { currentTarget: Element }) {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    const row = event.currentTarget.closest("tr")!;
    const next = event.key === "ArrowUp" ? row.previousElementSibling : row.nextElementSibling;
    next?.querySelector<HTMLElement>(".model button")?.focus();
    event.preventDefault();
  }
</script>

<tr
  class={{ active, hovered: comparison.hoveredId === id, muted: !compared }}
  aria-current={active}
  onpointerenter={() => (comparison.hoveredId = id)}
  onpointerleave={() => (comparison.hoveredId = undefined)}
>
  <td class={["star", { starred }]}>
    {#if workspace.editable}
      <Button
        icon={Star}
        {tabindex}
        label="{starred ? 'Unstar' : 'Star'} {name}"
        onclick={() => workspace.editModel(model, { starred: !starred })}
      />
    {:else if starred}
      <Star size={15} role="img" aria-label="Starred" />
    {/if}
  </td>
  <td class="model">
    <div class="row">
      <button
        class="row grow"
        title={[name, model.notes, ...model.remarks].filter(Boolean).join("\n")}
        {tabindex}
        onfocus={() => ((comparison.hoveredId = id), onfocus())}
        onblur={() => (comparison.hoveredId = undefined)}
        {onkeydown}
        onclick={() => (compared ? (comparison.chosenId = id) : onopen())}
      >
        <span class="clip">{name}</span>
        <StandingMark {id} />
        {#if health && health !== "ok"}
          <TriangleAlert size={13} color="var(--warn)" role="img" aria-label={health} />
        {/if}
        {#if model.notes}<StickyNote size={13} color="var(--muted)" aria-hidden="true" />{/if}
      </button>
      <span class="actions row">
        {#if compared && !active}
          <Button
            icon={Compare}
            {tabindex}
            label="Compare with {name}"
            onclick={() => workspace.compareWith(model)}
          />
        {/if}
        {#if workspace.editable}
          <Button
            icon={hidden ? Eye : EyeOff}
            {tabindex}
            label="{hidden ? 'Show' : 'Hide'} {name}"
            onclick={() => workspace.editModel(model, { hidden: !hidden })}
          />
        {/if}
        <Button icon={Ellipsis} {tabindex} label="Details of {name}" onclick={onopen} />
      </span>
    </div>
  </td>
  {#if stage === "succeeded"}
    {#each columns as measure (measure.name)}
      {const value = $derived(valueOf(model, measure))}
      {const metric = $derived(measure.role === "metric")}
      <td class={["number", (value === null || (metric && rescoring)) && "muted"]}>
        {metric ? formatMetric(measure.name, value as number | null) : formatValue(value)}
      </td>
    {/each}
  {:else}
    <td class={["status clip", stage]} colspan={columns.length || 1} title={model.error?.detail}>
      {describeProgress(model)}
    </td>
  {/if}
</tr>

<style>
  tr {
    background: var(--panel);
  }

  .hovered {
    background: var(--well);
  }

  .active {
    background: color-mix(in srgb, var(--focus) 12%, var(--panel));
  }

  .star,
  .model {
    position: sticky;
    left: 0;
    padding: 0;
    background: inherit;
  }

  .model {
    left: 28px;
  }

  .active .star {
    box-shadow: inset 2px 0 var(--focus);
  }

  .star :global(svg) {
    display: block;
    margin: auto;
    opacity: 0.5;
  }

  .starred :global(svg) {
    color: #eab308;
    fill: currentColor;
    opacity: 1;
  }

  .model div {
    gap: 0;
    min-width: clamp(176px, 13vw, 260px);
    contain: inline-size;
    padding-left: 4px;
  }

  button {
    padding-left: 4px;
    border-radius: 4px;
  }

  .model div > * {
    gap: 4px;
    height: 28px;
  }

  .model .actions {
    gap: 0;
  }

  tr:not(:hover, :focus-within) .actions {
    width: 0;
    overflow: hidden;
  }

  .status {
    max-width: 0;
  }

  .failed {
    color: var(--bad);
  }
</style>
