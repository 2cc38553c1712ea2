<script lang="ts">
  import type { Column } from "../../api/types";
  import Button from "../../ui/Button.svelte";
  import type { SplitDraft } from "./draft.svelte";
  import { BIN_METHODS, type BinMethod, parseEdges } from "./plan";

  interface Props {
    draft: SplitDraft;
    attributes: Column[];
    others: Column[];
    /** Whether what has been typed cannot be used. */
    invalid: boolean;
  }

  let { draft, attributes, others, invalid = $bindable() }: Props = $props();
  const { method, count = 10, edges = [] } = $derived(draft.binning);
  let typed = $state<string>();
  let fault = $state("");

  function complain(message = "") {
    [fault, invalid] = [message, Boolean(message)];
  }

  function setColumn(column: Column) {
    complain();
    draft.choose(column);
  }

  function setMethod(chosen: BinMethod | undefined) {
    complain();
    typed = undefined;
    const { median } = draft.column;
    draft.rebin(
      chosen === "edges" ? { method: chosen, edges: [median ?? 0] } : { method: chosen, count },
    );
  }

  function setEdges(text: string) {
    typed = text;
    try {
      const parsed = parseEdges(text);
      complain(parsed.length ? "" : "Type at least one edge.");
      if (parsed.length) draft.rebin({ method: "edges", edges: parsed });
    } catch (error) {
      complain((error as Error).message);
    }
  }

  const whenValid =
    (apply: (value: number) => void) =>
    ({ currentTarget: input }: { currentTarget: HTMLInputElement }) =>
      input.checkValidity() && apply(input.valueAsNumber);
</script>

{#snippet options(label: string, columns: Column[])}
  {#if columns.length}
    <optgroup {label}>
      {#each columns as column (column.name)}<option value={column}>{column.name}</option>{/each}
    </optgroup>
  {/if}
{/snippet}

<div class="row">
  <label class="field" style:width="180px">
    <span>Attribute</span>
    <select bind:value={() => draft.column, setColumn}>
      {@render options("Attributes", attributes)}
      {@render options("Other columns", others)}
    </select>
  </label>
  <label class="field" style:width="156px">
    <span>Bins</span>
    <select bind:value={() => method ?? "auto", setMethod}>
      {#each Object.entries(BIN_METHODS[draft.column.type]) as [value, label] (value)}
        <option {value}>{label}</option>
      {/each}
    </select>
  </label>
  {#if method === "edges"}
    <label class="field grow">
      <span>Edges</span>
      <input bind:value={() => typed ?? edges.join(" "), setEdges} aria-invalid={invalid} />
    </label>
  {:else}
    {#if method === "round" || method === "equal" || method === "quantile"}
      <label class="field" style:width="64px">
        <span>Bars</span>
        <input
          type="number"
          min="2"
          max="100"
          required
          value={count}
          oninput={whenValid((count) => draft.rebin({ method, count }))}
        />
      </label>
    {/if}
    <span class="grow"></span>
  {/if}
  <label class="field" style:width="96px" title="Groups bars whose rows have similar attributes">
    <span>K-means groups</span>
    <input
      type="number"
      min="1"
      max="200"
      required
      value={Math.max(1, draft.classCount)}
      oninput={whenValid((groups) => draft.suggest(groups))}
    />
  </label>
  <Button onclick={() => draft.suggest(null)}>One per bar</Button>
</div>
{#if fault}<p role="alert">{fault}</p>{/if}

<style>
  .row {
    align-items: end;
  }

  p {
    color: var(--bad);
  }
</style>
