<!-- The leading models' intervals, and which of them cannot be told from the best. -->
<script lang="ts">
  import Crown from "@lucide/svelte/icons/crown";
  import { index, scaleLinear } from "d3";
  import { domainOf, formatMetric } from "../../state/experiment/metrics";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { counted } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import Panel from "../../ui/Panel.svelte";
  import RepeatButton from "../../ui/RepeatButton.svelte";
  import StandingMark from "../../ui/StandingMark.svelte";
  import Summary from "./Summary.svelte";

  const workspace = useExperiment();
  const { advice, comparison } = workspace;
  const { contest } = advice;
  const MOST_LISTED = 20;

  const models = $derived(index(workspace.models, ({ id }) => id));
  const leaders = $derived(
    (contest.error ? [] : (contest.value?.models ?? []))
      .filter(({ id }) => models.has(id))
      .slice(0, MOST_LISTED)
      .map((each) => ({ ...each, low: each.low ?? each.value, high: each.high ?? each.value })),
  );
  const x = $derived(scaleLinear(domainOf(leaders), [0, 100]));
  const format = (value: number) => formatMetric(advice.objective!.name, value);
</script>

<Panel title="Leaders" chart={leaders.length > 0}>
  {#snippet tools()}
    <span class="muted small clip grow">
      {advice.objective ? `on ${advice.objective.label}` : ""}
    </span>
    {#if leaders.length}<RepeatButton model={models.get(leaders[0].id)!} />{/if}
  {/snippet}
  {#if leaders.length}
    <ol class="scroll">
      {#each leaders as { id, value, low, high, seeds } (id)}
        <li>
          <button
            class={{ tied: advice.standings.get(id)?.tied, hovered: comparison.hoveredId === id }}
            aria-current={comparison.active?.id === id}
            title="{format(low)} to {format(high)}. Its settings have {counted(seeds, 'seed')}."
            onpointerenter={() => (comparison.hoveredId = id)}
            onpointerleave={() => (comparison.hoveredId = undefined)}
            onclick={() => (comparison.chosenId = id)}
          >
            <span class="row">
              <span class="clip">{models.get(id)!.name}</span><StandingMark {id} />
            </span>
            <span class="track">
              <span class="interval" style:left="{x(low)}%" style:right="{100 - x(high)}%"></span>
              <span class="value" style:left="{x(value)}%"></span>
            </span>
            <span class="number small">
              {format(value)}{#if high > low}<span class="muted">
                  &nbsp;±{format(high - value)}
                </span>{/if}
            </span>
          </button>
        </li>
      {/each}
    </ol>
    <Summary>
      {contest.value!.summary}
      {#if leaders[0].high > leaders[0].low}Lines are 95% intervals.{/if}
    </Summary>
  {:else if contest.error || (contest.running && !contest.value)}
    <Notice busy error={contest.error} />
  {:else}
    <Notice icon={Crown} title="No leader yet"><p>{contest.value?.summary}</p></Notice>
  {/if}
</Panel>

<style>
  ol {
    padding: 4px;
  }

  button {
    --tone: var(--rest);

    display: grid;
    grid-template-columns: 28% minmax(0, 1fr) 84px;
    align-items: center;
    gap: 8px;
    width: 100%;
    height: 22px;
    padding: 0 8px;
    border-radius: 4px;
  }

  .tied {
    --tone: var(--accent);
  }

  .hovered {
    background: var(--well);
  }

  [aria-current="true"] {
    background: color-mix(in srgb, var(--focus) 12%, var(--panel));
  }

  .row {
    gap: 4px;
  }

  .track {
    position: relative;
  }

  .track span {
    position: absolute;
    border-radius: 4px;
    background: var(--tone);
  }

  .interval {
    top: -1px;
    height: 2px;
    opacity: 0.55;
  }

  .value {
    padding: 4px;
    translate: -50% -50%;
  }
</style>
