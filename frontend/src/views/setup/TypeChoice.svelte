<!-- A column's type. Choosing another reads the file again. -->
<script lang="ts">
  import type { Column } from "../../api/types";
  import type { Entry } from "../../ui/columns";
  import type { TableFile } from "./file.svelte";

  const { file, entry }: { file: TableFile; entry: Entry } = $props();
  const { types } = $derived(file.options);
  const corrected = $derived(Object.hasOwn(types, entry.name));
  const offered = $derived(
    entry.type === "vector"
      ? ["vector", "category", "text"]
      : ["number", "category", "date", "text"],
  );

  function choose(type: Column["type"] | "vector" | null) {
    const others = Object.entries(types).filter(([name]) => name !== entry.name);
    const own = type && type !== "vector" ? [[entry.name, type]] : [];
    file.correct({ types: Object.fromEntries([...others, ...own]) });
  }
</script>

<select
  class={{ corrected }}
  aria-label="Type of {entry.name}"
  disabled={!file.editable}
  bind:value={() => (corrected ? types[entry.name] : entry.type), choose}
>
  {#each offered as type (type)}<option>{type}</option>{/each}
  {#if corrected}<option value={null}>automatic</option>{/if}
</select>

<style>
  select {
    width: 100%;
    height: 24px;
    padding: 0;
    border-color: transparent;
    background: var(--panel);
    color: var(--muted);
  }

  select:enabled:hover {
    border-color: var(--border);
  }

  .corrected {
    color: var(--accent);
  }
</style>
