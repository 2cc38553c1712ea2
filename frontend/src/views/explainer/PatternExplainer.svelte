<script lang="ts">
  import ArrowLeftRight from "@lucide/svelte/icons/arrow-left-right";
  import Lasso from "@lucide/svelte/icons/lasso";
  import X from "@lucide/svelte/icons/x";
  import * as v from "valibot";
  import { kept } from "../../state/address/address.svelte";
  import { useStudy } from "../../state/study.svelte";
  import Button from "../../ui/Button.svelte";
  import { count } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import Panel from "../../ui/Panel.svelte";
  import Segmented from "../../ui/Segmented.svelte";
  import Spinner from "../../ui/Spinner.svelte";
  import Confounds from "./Confounds.svelte";
  import FactorList from "./FactorList.svelte";
  import MakeClass from "./MakeClass.svelte";

  const workspace = useStudy();
  const { explanation } = workspace;
  const [inA, inB] = $derived([workspace.rowsA.length, workspace.rowsB.length]);
  const other = $derived(inB ? "B" : "the rest");
  const tab = kept("factors", v.picklist(["embedding", "classification"]), "embedding");
</script>

<Panel title="Pattern Explainer" chart={inA > 0}>
  {#snippet tools()}
    {#if explanation.running && explanation.value}<Spinner />{/if}
    <span class="grow"></span>
    <Button
      icon={ArrowLeftRight}
      label="Swap A and B"
      disabled={!inB}
      onclick={() => workspace.swapGroups()}
    />
    <Button
      icon={X}
      label="Clear the selection"
      disabled={!inA && !inB}
      onclick={() => workspace.clearSelection()}
    />
  {/snippet}

  <div
    class="stack grow"
    aria-busy={explanation.running}
    style:--other="var({inB ? '--group-b' : '--rest'})"
  >
    {#if inA}
      <p class="groups row">
        <span class="swatch" style:background="var(--group-a)"></span>
        <span><b>A</b> {count(inA)}</span>
        <span class="muted">against</span>
        <span class="swatch" style:background="var(--other)"></span>
        <span><b>{other}</b> {count(inB || workspace.rows.length - inA)}</span>
      </p>
    {/if}
    {#if !inA}
      <Notice icon={Lasso} title={inB ? "Now lasso group A" : "Lasso a pattern"}>
        <p>
          Draw around some points, or click a cluster's name or a class under the picture, to read
          who they are and why they differ.
        </p>
        {#if !inB}<p>Use lasso B too, to compare two groups with each other.</p>{/if}
      </Notice>
    {:else if explanation.error && !explanation.running}
      <Notice error={explanation.error} />
    {:else if explanation.value}
      {const { id, summary, notes, confounds } = $derived(explanation.value)}
      {const factors = $derived(explanation.value[`${tab.current}_factors`])}
      <div class={["lead stack", { stale: explanation.running }]}>
        <p class="summary">{summary}</p>
        {#if confounds.length}<Confounds explanationId={id} {confounds} {other} />{/if}
        {#each notes as note (note)}<p class="muted small">{note}</p>{/each}
        <Segmented
          wide
          label="Factors"
          bind:value={tab.current}
          options={[
            { value: "embedding", label: "Why (EF)" },
            { value: "classification", label: "Who (CF)" },
          ]}
        />
      </div>
      {#if factors.length}
        <FactorList explanationId={id} {factors} {other} />
      {:else}
        <Notice><p>The study has no attribute that differs among these rows.</p></Notice>
      {/if}
    {:else}
      <Notice busy title="Explaining" />
    {/if}
  </div>
  {#if inA && !workspace.document.locked}<footer class="screen-only"><MakeClass /></footer>{/if}
</Panel>

<style>
  .groups {
    gap: 6px;
    padding: 12px 12px 0;
  }

  b {
    font-weight: 600;
  }

  .lead {
    flex: none;
    padding: 0 12px;
    overflow-wrap: anywhere;
  }

  .summary {
    padding: 8px 10px;
    border-radius: 6px;
    background: color-mix(in srgb, var(--group-a) 9%, transparent);
  }

  footer {
    display: grid;
    padding: 4px;
    border-top: 1px solid var(--rule);
  }

  .stale {
    opacity: 0.6;
  }
</style>
