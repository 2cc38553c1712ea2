<!-- Which of a table's columns hold the documents, their labels and their split. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Schemas } from "../../api/types";
  import Button from "../../ui/Button.svelte";

  type Options = Schemas["CorpusOptions-Input"];

  interface Props {
    columns: string[];
    /** The columns that were read last. */
    chosen?: Options;
    onread: (options: Options) => void;
  }

  const { columns, chosen, onread }: Props = $props();
  const ROLES = [
    ["text", "Text"],
    ["label", "Label"],
    ["split", "Train or test"],
  ] as const;
  const options = $state<Options>(
    untrack(() => ({ text: columns[0], label: null, split: null, ...chosen })),
  );
</script>

<div class="row">
  {#each ROLES as [role, title] (role)}
    <label class="field grow">
      <span>{title}</span>
      <select bind:value={options[role]}>
        {#if role !== "text"}<option value={null}>None</option>{/if}
        {#each columns as column (column)}<option value={column}>{column}</option>{/each}
      </select>
    </label>
  {/each}
  <Button onclick={() => onread(options)}>Read</Button>
</div>

<style>
  div {
    align-items: end;
    width: 100%;
    color: var(--text);
    text-align: left;
  }
</style>
