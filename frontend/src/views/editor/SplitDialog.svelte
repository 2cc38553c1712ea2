<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { range } from "d3";
  import { untrack } from "svelte";
  import type { TreeNode } from "../../api/types";
  import { useStudy } from "../../state/study.svelte";
  import { attempt, complain } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Caution from "../../ui/Caution.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import FigureMenu from "../../ui/figure/FigureMenu.svelte";
  import { count, counted } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import { classColour } from "../../ui/palette";
  import Bars from "./Bars.svelte";
  import BinControls from "./BinControls.svelte";
  import { SplitDraft } from "./draft.svelte";
  import { findNode, LEFT_OUT, pathTo, ruleOf } from "./plan";
  import Suggestions from "./Suggestions.svelte";

  const { node, onclose }: { node: TreeNode; onclose: () => void } = $props();
  const { document: edits, table, choices } = useStudy();
  const { study } = edits;
  const id = untrack(() => node.id);

  const used = pathTo(study.tree, id).map(({ split }) => split?.attribute);
  const attributes = table.columns.filter(({ name }) => study.attributes.includes(name));
  const splitBy = findNode(study.tree, id)?.split?.attribute;
  const others = table.columns.filter(
    (column) =>
      !attributes.includes(column) && (choices.includes(column) || column.name === splitBy),
  );
  // The first on offer is one that has not been used on the way down.
  const fresh = attributes.filter(({ name }) => !used.includes(name));
  const draft = new SplitDraft(study, id, [...fresh, ...attributes, ...others]);

  const taken = study.nodes
    .filter((n) => n.index && !pathTo(study.tree, n.id).some((above) => above.id === id))
    .map((n) => n.colour);
  const free = range(taken.length + 256).filter((slot) => !taken.includes(slot));
  const colourOf = (position: number) =>
    position === LEFT_OUT ? "var(--border)" : classColour(free[position]);

  const givenName = findNode(study.tree, id)?.name ?? "";
  let name = $state(givenName);
  let invalid = $state(false);
  const classes = $derived(draft.plan.classes.length);
  const ready = $derived(classes > 0 && !invalid && !draft.chart.running && !draft.chart.error);

  const rename = async () => name.trim() !== givenName && edits.rename(id, name.trim());

  let saving = $state(false);
  const [rule, branch] = [ruleOf(study.tree, id), JSON.stringify(findNode(study.tree, id))];
  const overtaken = $derived(!saving && JSON.stringify(findNode(edits.study.tree, id)) !== branch);

  async function finish(edit?: () => Promise<void>) {
    saving = true;
    await attempt(rename().then(edit).then(onclose));
    saving = false;
  }

  $effect(() => {
    if (ruleOf(edits.study.tree, id) === rule) return;
    complain(`“${node.name}” was removed or redefined elsewhere, so it has not been split.`);
    onclose();
  });
</script>

<Dialog
  title="Split “{node.name}”"
  width={760}
  {onclose}
  onsubmit={() => ready && finish(() => edits.split(id, draft.plan))}
>
  {#if overtaken}
    <Caution role="alert">
      This class was changed elsewhere just now. Going on replaces that change; close to see it.
    </Caution>
  {/if}
  <Suggestions nodeId={id} onapply={(cut) => finish(() => edits.split(id, cut))} />
  <BinControls {draft} {attributes} {others} bind:invalid />

  <div class="stack" data-chart="{node.name} by {draft.column.name}">
    <div class="chart stack" aria-busy={draft.chart.running}>
      {#if draft.chart.error}
        <Notice error={draft.chart.error} />
      {:else if draft.chart.value}
        <Bars {draft} chart={draft.chart.value} {colourOf} nodeId={id} />
      {:else}
        <Notice busy />
      {/if}
    </div>

    <div class="field">
      <p class="row">
        <span class="grow screen-only">
          Pick a class, then click or drag over bars to put them in it.
        </span><span class="clip">{draft.column.name}</span><FigureMenu />
      </p>
      <div class="brushes row" role="group" aria-label="Classes">
        {#each [...range(draft.classCount), LEFT_OUT] as position (position)}
          <Button pressed={draft.brush === position} onclick={() => (draft.brush = position)}>
            <span class="swatch" style:background={colourOf(position)}></span>
            {position === LEFT_OUT ? "Leave out" : `Class ${position + 1}`}
            <span class="muted small">{count(draft.rowsIn(position))}</span>
          </Button>
        {/each}
        <Button
          icon={Plus}
          variant="quiet"
          screenOnly
          disabled={draft.chart.running}
          onclick={() => draft.addClass()}
        >
          New class
        </Button>
      </div>
    </div>
  </div>

  {#snippet footer()}
    <input
      aria-label="Name of this class"
      placeholder="Rename “{node.name}”"
      maxlength="200"
      bind:value={name}
      onkeydown={(event) => event.key === "Enter" && (event.preventDefault(), finish())}
    />
    {#if name.trim() !== givenName}<Button onclick={() => finish()}>Rename only</Button>{/if}
    <span class="grow"></span>
    {#if !node.index}
      <Button onclick={() => finish(() => edits.merge(id))}>Remove split</Button>
    {/if}
    <Button type="submit" variant="primary" disabled={!ready}>
      Make {counted(classes, "class", "classes")}
    </Button>
  {/snippet}
</Dialog>

<style>
  .chart {
    flex: none;
    height: 280px;
  }

  .brushes {
    flex-wrap: wrap;
    gap: 4px;
    max-height: 96px;
    overflow: auto;
  }

  input {
    width: 220px;
  }
</style>
