<!-- A table's columns, each with its summary and its part in a study. -->
<script lang="ts">
  import type { Column, StudySettings } from "../api/types";
  import { count, counted, rounded } from "./format";

  let { columns, settings = $bindable() }: { columns: Column[]; settings: StudySettings } =
    $props();

  const ROLES = [
    { key: "features", name: "Feature", help: "Embedded: it shapes the picture" },
    { key: "attributes", name: "Attribute", help: "What you know: it says who a row is" },
  ] as const;
  type Role = (typeof ROLES)[number]["key"];

  let filter = $state("");
  const shown = $derived(
    columns.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase())),
  );
  const chosen = $derived({
    features: new Set(settings.features),
    attributes: new Set(settings.attributes),
  });

  const canBe = (role: Role, column: Column) => role === "attributes" || column.type !== "text";

  /** Ticking one part clears the other, which is nearly always what is meant. */
  function set(role: Role, targets: Column[], on: boolean) {
    const names = new Set(targets.filter((each) => canBe(role, each)).map(({ name }) => name));
    const after = (key: Role) =>
      columns
        .map(({ name }) => name)
        .filter((name) =>
          names.has(name) && (on || key === role) ? on && key === role : chosen[key].has(name),
        );
    settings = { ...settings, features: after("features"), attributes: after("attributes") };
  }

  /** Set as an attribute, `checked` would miss a click that takes some ticks to none. */
  const tristate = (ticked: number, all: number) => (box: HTMLInputElement) => {
    box.checked = ticked > 0 && ticked === all;
    box.indeterminate = ticked > 0 && ticked < all;
  };

  function summary(column: Column): string {
    if (column.distinct === 0) return "empty";
    if (column.type === "date") return `${column.earliest} to ${column.latest}`;
    if (column.type === "number") {
      return `${rounded(column.minimum!)} to ${rounded(column.maximum!)}`;
    }
    return `${counted(column.distinct, "value")}: ${column.top.map(({ value }) => value).join(", ")}`;
  }

  function outline(column: Column): string {
    const counts = column.histogram.length ? column.histogram : column.top.map((top) => top.count);
    const [highest, step] = [Math.max(...counts), 64 / Math.max(counts.length, 8)];
    const bar = (value: number, index: number) =>
      value ? `M${index * step},18v${-1 - (17 * value) / highest}h${step - 0.6}V18z` : "";
    return counts.map(bar).join("");
  }
</script>

<div class="row">
  <input
    class="grow"
    type="search"
    placeholder="Filter columns"
    aria-label="Filter columns"
    bind:value={filter}
  />
  <label class="row">
    <span class="muted">Scaling</span>
    <select bind:value={() => settings.scaling, (scaling) => (settings = { ...settings, scaling })}>
      <option value="standard">Standardise</option>
      <option value="log">Logarithm</option>
      <option value="rank">Rank</option>
      <option value="none">None</option>
    </select>
  </label>
  <label class="row" title="The number of coordinates in the embedding">
    <span class="muted">Width</span>
    <input
      type="number"
      min="2"
      max="64"
      required
      bind:value={() => settings.width, (width) => (settings = { ...settings, width })}
    />
  </label>
</div>

<div class="scroll">
  <table>
    <thead>
      <tr>
        {#each ROLES as { key, name, help } (key)}
          {const able = $derived(shown.filter((column) => canBe(key, column)))}
          {const ticked = $derived(able.filter((column) => chosen[key].has(column.name)).length)}
          <th class="role" title={help}>
            <label class="row">
              <input
                type="checkbox"
                aria-label="All shown columns as {key}"
                {@attach tristate(ticked, able.length)}
                onchange={() => set(key, shown, ticked === 0)}
              />{name}
            </label>
          </th>
        {/each}
        <th style:width="23%">Column</th>
        <th style:width="76px">Type</th>
        <th>Values</th>
        <th class="number" style:width="68px">Missing</th>
      </tr>
    </thead>
    <tbody>
      {#each shown as column (column.name)}
        <tr>
          {#each ROLES as { key, name } (key)}
            <td>
              <input
                type="checkbox"
                aria-label="{column.name} as {name.toLowerCase()}"
                disabled={!canBe(key, column)}
                checked={chosen[key].has(column.name)}
                onchange={(event) => set(key, [column], event.currentTarget.checked)}
              />
            </td>
          {/each}
          <td class="clip" title={column.name}>{column.name}</td>
          <td class="muted">{column.type}</td>
          <td class="muted clip">
            <svg width="64" height="18" aria-hidden="true"><path d={outline(column)} /></svg>
            {summary(column)}
          </td>
          <td class="number">{column.missing ? count(column.missing) : ""}</td>
        </tr>
      {:else}
        <tr><td colspan="6" class="muted">No column's name contains “{filter}”.</td></tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  table {
    table-layout: fixed;
  }

  .role {
    width: 96px;
  }

  .role label {
    gap: 4px;
  }

  svg {
    margin-right: 8px;
    fill: var(--rest);
    vertical-align: middle;
  }

  input[type="number"] {
    width: 60px;
  }
</style>
