<script lang="ts">
  import type { Schemas } from "../../api/types";
  import { count } from "../../ui/format";

  const { title, tallies }: { title: string; tallies: Schemas["Tally"][] } = $props();
</script>

{#if tallies.length}
  <section class="field">
    <h3>{title}</h3>
    <dl>
      {#each tallies as tally (tally.name)}
        <dt class="clip">{tally.name}</dt>
        <dd><span style:width="{(100 * tally.count) / tallies[0].count}%"></span></dd>
        <dd class="muted number">{count(tally.count)}</dd>
      {/each}
    </dl>
  </section>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: 96px 1fr 72px;
    align-items: center;
    gap: 1px 8px;
  }

  span {
    display: block;
    height: 8px;
    border-radius: 2px;
    background: var(--accent);
    opacity: 0.6;
  }
</style>
