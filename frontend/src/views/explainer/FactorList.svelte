<script lang="ts">
  import ArrowDown from "@lucide/svelte/icons/arrow-down";
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import Equal from "@lucide/svelte/icons/equal";
  import * as v from "valibot";
  import type { Factor } from "../../api/types";
  import { kept } from "../../state/address/address.svelte";
  import Button from "../../ui/Button.svelte";
  import { count } from "../../ui/format";
  import Histogram from "./Histogram.svelte";

  interface Props {
    explanationId: string;
    factors: Factor[];
    /** What A is compared with. */
    other: string;
  }

  const { explanationId, factors, other }: Props = $props();
  const PAGE = 12;
  const NONE = "-";
  const SIGNED = new Intl.NumberFormat("en-US", {
    signDisplay: "exceptZero",
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
  });
  const DIRECTIONS = {
    [1]: { icon: ArrowUp, text: "higher in A" },
    [0]: { icon: Equal, text: "the same" },
    [-1]: { icon: ArrowDown, text: "lower in A" },
  };

  let limit = $derived((void factors, PAGE));
  /** The factor whose histogram was asked for, or NONE. */
  const chosen = kept("factor", v.string(), "");
  const opened = $derived(
    chosen.current !== NONE &&
      (factors.find(({ factor }) => factor === chosen.current) ?? factors[0]).factor,
  );
  const largest = $derived(Math.max(1e-9, ...factors.map(({ shap }) => shap)));
</script>

<p class="heading row muted small">
  <span class="grow">Factor, A against {other}</span>
  <span title="Mean absolute SHAP value: how much the factor helps to tell the groups apart">
    SHAP
  </span>
  <span title="Cliff's delta: from -1, always lower in A, to 1, always higher">Effect</span>
</p>
<ol class="scroll" aria-label="Factors">
  {#each factors.slice(0, limit) as { factor, column, shap, direction, effect, difference } (factor)}
    {const { icon: Arrow, text } = $derived(DIRECTIONS[direction])}
    <li>
      <button
        aria-expanded={opened === factor}
        onclick={() => (chosen.current = opened === factor ? NONE : factor)}
      >
        <span class="direction" role="img" aria-label={text} title={text}><Arrow size={14} /></span>
        <span class="name clip" title={factor}>{factor}</span>
        <span class="number">{shap.toFixed(2)}</span>
        <span class="number muted">
          {SIGNED.format(effect).replace("-", "−")}
        </span>
        <span class="difference muted small clip" title={difference}>{difference}</span>
        <span class="track">
          <span
            style:width="{(100 * shap) / largest}%"
            style:background={direction < 0 ? "var(--other)" : "var(--group-a)"}
          ></span>
        </span>
      </button>
      {#if opened === factor}<Histogram {explanationId} {column} {other} />{/if}
    </li>
  {/each}
  {#if factors.length > limit}
    <li class="more screen-only">
      <Button variant="quiet" onclick={() => (limit *= 4)}>
        Show more of {count(factors.length)}
      </Button>
    </li>
  {/if}
</ol>

<style>
  .heading {
    gap: 14px;
    margin-bottom: -8px;
    padding: 4px 12px;
    border-bottom: 1px solid var(--rule);
  }

  li {
    border-bottom: 1px solid var(--rule);
  }

  button {
    display: grid;
    grid-template-columns: 14px minmax(0, 1fr) 40px 40px;
    align-items: center;
    gap: 0 6px;
    width: 100%;
    padding: 6px 12px;
  }

  button:hover {
    background: var(--well);
  }

  .direction {
    display: flex;
  }

  .name {
    font-weight: 500;
  }

  .difference {
    grid-column: 2;
  }

  .track {
    grid-column: 3 / 5;
    height: 5px;
    border-radius: 3px;
    background: var(--well);
  }

  .track span {
    display: block;
    height: 100%;
    border-radius: inherit;
  }

  .more {
    padding: 4px;
    text-align: center;
  }
</style>
