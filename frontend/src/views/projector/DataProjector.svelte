<script lang="ts">
  import Hand from "@lucide/svelte/icons/hand";
  import Lasso from "@lucide/svelte/icons/lasso";
  import Scan from "@lucide/svelte/icons/scan";
  import Tags from "@lucide/svelte/icons/tags";
  import { columnValues } from "../../api/arrow";
  import { METHODS } from "../../state/picture";
  import { A, B, type Group } from "../../state/selection";
  import { useStudy } from "../../state/study.svelte";
  import { tracking } from "../../state/task.svelte";
  import { theme } from "../../state/theme.svelte";
  import Button from "../../ui/Button.svelte";
  import { counted } from "../../ui/format";
  import { isFreeEscape, isModified, isTyping } from "../../ui/keys";
  import Notice from "../../ui/Notice.svelte";
  import { ramp } from "../../ui/palette";
  import Panel from "../../ui/Panel.svelte";
  import ProgressBar from "../../ui/ProgressBar.svelte";
  import ClrBar from "./ClrBar.svelte";
  import { byClass, byColumn, byTrust } from "./colouring";
  import ExportMenu from "./ExportMenu.svelte";
  import Legend from "./Legend.svelte";
  import Scatter from "./Scatter.svelte";

  const workspace = useStudy();
  const { picture, table, questions } = workspace;
  const { clusters, trust } = questions;
  const LASSOS = [
    { group: A, key: "A", tone: "--group-a" },
    { group: B, key: "B", tone: "--group-b" },
  ] as const;

  let panning = $state(false);
  let scatter = $state<Scatter>();
  let drawingError = $state.raw<Error>();
  const error = $derived(drawingError ?? (picture.running ? undefined : picture.error));

  const colourColumn = tracking(() => {
    const column = table.columns.find(({ name }) => name === workspace.colourBy);
    return column && columnValues(table.id, column.name).then((values) => ({ column, values }));
  });
  const { sketch } = $derived(workspace);
  const shown = $derived(sketch ?? picture.value);
  const colouring = $derived.by(() => {
    const rows = sketch?.rows ?? workspace.rows;
    if (trust.value) return byTrust(trust.value.shares, rows, ramp(theme.dark));
    const chosen = colourColumn.value;
    if (chosen) return byColumn(chosen.column, chosen.values, rows, ramp(theme.dark));
    return shown && byClass(shown, table.n_rows!);
  });

  /** True stands for trust, since any text could be a column's name. */
  function colourBy(choice: string | true) {
    [questions.showTrust, workspace.colourBy] = choice === true ? [true, ""] : [false, choice];
  }

  function useLasso(group: Group) {
    [workspace.group, panning] = [group, false];
  }

  function onkeydown(event: KeyboardEvent) {
    if (isFreeEscape(event)) workspace.clearSelection();
    if (isTyping(event) || isModified(event)) return;
    const shortcuts: Record<string, (() => void) | undefined> = {
      a: () => useLasso(A),
      b: () => useLasso(B),
      n: () => (questions.showNames = !questions.showNames),
      p: () => (panning = true),
      s: () => scatter?.focusBox(),
    };
    shortcuts[event.key.toLowerCase()]?.();
  }
</script>

<svelte:window {onkeydown} />

<Panel title="Data Projector" chart={Boolean(picture.value) && !error}>
  {#snippet tools()}
    <span class="grow"></span>
    <span class="muted" aria-hidden="true">Colour</span>
    <select
      aria-label="Colour by"
      bind:value={() => questions.showTrust || workspace.colourBy, colourBy}
    >
      <option value="">Class</option>
      <option value={true}>Trust in the picture</option>
      <optgroup label="Columns">
        {#each workspace.choices as { name } (name)}<option value={name}>{name}</option>{/each}
      </optgroup>
    </select>
    <select aria-label="Projection" bind:value={workspace.method}>
      {#each Object.entries(METHODS) as [value, label] (value)}<option {value}>
          {label}
        </option>{/each}
    </select>
    <ExportMenu />
  {/snippet}

  <ClrBar />
  <div class="plot" aria-busy={picture.running}>
    {#if error}
      <Notice {error}>
        {#if !drawingError}<Button onclick={() => workspace.retry()}>Try again</Button>{/if}
      </Notice>
    {:else if shown && colouring}
      <Scatter
        bind:this={scatter}
        picture={shown}
        {colouring}
        panning={panning || Boolean(sketch)}
        onerror={(failure) => (drawingError = failure)}
      />
      <div class="tools" role="toolbar" aria-label="Pointer">
        {#each LASSOS as { group, key, tone } (group)}
          <Button
            icon={Lasso}
            variant="quiet"
            label="Lasso {key}"
            title="Lasso group {key} (press {key}). Shift adds to it. S selects without a pointer."
            style="--tone: var({tone}); padding: 0 6px; gap: 3px"
            disabled={Boolean(sketch)}
            pressed={!panning && workspace.group === group}
            onclick={() => useLasso(group)}
          >
            {key}
          </Button>
        {/each}
        <Button
          icon={Hand}
          label="Pan (press P, or hold Alt)"
          pressed={panning}
          onclick={() => (panning = true)}
        />
        <Button icon={Scan} label="Reset zoom" onclick={() => scatter?.resetZoom()} />
        <Button
          icon={Tags}
          label="Name the clusters"
          title="Name the clusters (press N). {clusters.error?.message ??
            clusters.value?.summary ??
            ''}"
          pressed={questions.showNames}
          onclick={() => (questions.showNames = !questions.showNames)}
        />
      </div>
      {#if picture.running}
        <div class="progress screen-only">
          <ProgressBar fraction={picture.progress?.fraction ?? 0} label="Projecting" />
          <p class="muted small">{picture.progress?.stage ?? "Starting"}…</p>
        </div>
      {/if}
      {#if sketch}
        <p class="remark small" role="status">
          A sample of {counted(sketch.rows.length, "row")}. You can select once all are placed.
        </p>
      {/if}
    {:else}
      <Notice busy title="Making the first picture">
        <p>{picture.progress?.stage ?? "Starting"}…</p>
      </Notice>
    {/if}
  </div>
  {#if shown && colouring && !error}
    <Legend {colouring} />
    {#if questions.showTrust}
      <p class="note muted small" role="status" aria-label="Trust" aria-busy={trust.running}>
        {trust.error?.message ?? trust.value?.summary ?? "Finding each row's true neighbours…"}
        {trust.value?.notes?.join(" ")}
      </p>
    {/if}
    {#each shown.notes as note (note)}<p class="note muted small">{note}</p>{/each}
  {/if}
</Panel>

<style>
  select {
    max-width: 170px;
  }

  .plot {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
    border-top: 1px solid var(--rule);
  }

  .tools {
    position: absolute;
    top: 4px;
    left: 8px;
    display: flex;
    gap: 2px;
    border-radius: 6px;
    background: color-mix(in srgb, var(--panel) 85%, transparent);
  }

  /* It appears only if the wait is long enough to notice. */
  .progress {
    position: absolute;
    inset: 0 0 auto;
    pointer-events: none;
    animation: appear 0s 250ms backwards;
  }

  .progress p {
    padding: 6px 12px;
    text-align: right;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }

  .note {
    padding: 0 12px 6px;
    text-align: center;
  }
</style>
