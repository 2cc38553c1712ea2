<!-- A table's columns, each with its summary and its part in a study. -->
<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import { max } from "d3";
  import type { Snippet } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import type { Column, StudySettings } from "../api/types";
  import Button from "./Button.svelte";
  import { entriesOf, type Entry, outline, summary } from "./columns";
  import { count } from "./format";

  interface Props {
    columns: Column[];
    settings: StudySettings;
    readonly?: boolean;
    /** Shown in place of a type's name. */
    type?: Snippet<[Entry]>;
  }

  let { columns, settings = $bindable(), readonly = false, type }: Props = $props();

  const PAGE = 300;
  const ROLES = [
    { key: "features", name: "Feature", help: "Embedded: it shapes the picture" },
    { key: "attributes", name: "Attribute", help: "What you know: it says who a row is" },
  ] as const;
  type Role = (typeof ROLES)[number]["key"];

  let filter = $state("");
  const shown = $derived(
    columns.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase())),
  );
  const opened = new SvelteSet<string>();
  const entries = $derived(entriesOf(shown, opened));
  let listed = $state(PAGE);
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

  const ticked = (role: Role, targets: Column[]) =>
    targets.filter(({ name }) => chosen[role].has(name)).length;

  /** Set as an attribute, `checked` would miss a click that takes some ticks to none. */
  const tristate = (some: number, all: number) => (box: HTMLInputElement) => {
    box.checked = some > 0 && some === all;
    box.indeterminate = some > 0 && some < all;
  };
</script>

{#snippet tick(role: Role, targets: Column[], label: string)}
  {const able = $derived(targets.filter((column) => canBe(role, column)))}
  <input
    type="checkbox"
    aria-label={label}
    disabled={readonly || !able.length}
    {@attach tristate(ticked(role, able), able.length)}
    onchange={() => set(role, able, ticked(role, able) === 0)}
  />
{/snippet}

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
    <select
      disabled={readonly}
      bind:value={() => settings.scaling, (scaling) => (settings = { ...settings, scaling })}
    >
      <option value="standard">Standardise</option>
      <option value="log">Logarithm</option>
      <option value="rank">Rank</option>
      <option value="none">None</option>
      <option value="cosine">Cosine distance</option>
    </select>
  </label>
  <label
    class="row"
    title="How many coordinates the network gives each row. It seldom needs changing."
  >
    <span class="muted">Embedding width</span>
    <input
      type="number"
      min="2"
      max="64"
      required
      disabled={readonly}
      bind:value={() => settings.width, (width) => (settings = { ...settings, width })}
    />
  </label>
</div>

<div class="scroll">
  <table>
    <thead>
      <tr>
        {#each ROLES as { key, name, help } (key)}
          <th class="role" title={help}>
            <label class="row">
              {@render tick(key, shown, `All shown columns as ${key}`)}{name}
            </label>
          </th>
        {/each}
        <th style:width="23%">Column</th>
        <th style:width="96px">Type</th>
        <th>Values</th>
        <th class="number" style:width="68px">Missing</th>
      </tr>
    </thead>
    <tbody>
      {#each entries.slice(0, listed) as entry (entry.name)}
        {const { name, columns: own } = $derived(entry)}
        {const missing = $derived(max(own, (column) => column.missing))}
        <tr>
          {#each ROLES as role (role.key)}
            <td>{@render tick(role.key, own, `${name} as ${role.name.toLowerCase()}`)}</td>
          {/each}
          <td class={["clip", { nested: entry.nested }]} title={name}>{name}</td>
          <td class="muted">
            {#if type}{@render type(entry)}{:else}{entry.type}{/if}
          </td>
          <td class="muted clip">
            <span class="sketch">
              {#if entry.type === "vector"}
                <Button
                  icon={opened.has(name) ? ChevronDown : ChevronRight}
                  label="List the columns of {name}"
                  aria-expanded={opened.has(name)}
                  onclick={() => opened.delete(name) || opened.add(name)}
                />
              {:else}
                <svg width="64" height="18" aria-hidden="true"><path d={outline(own[0])} /></svg>
              {/if}
            </span>
            {summary(entry)}
          </td>
          <td class="number">{missing ? count(missing) : ""}</td>
        </tr>
      {:else}
        <tr><td colspan="6" class="muted">No column's name contains “{filter}”.</td></tr>
      {/each}
    </tbody>
  </table>
  {#if entries.length > listed}
    <Button variant="quiet" onclick={() => (listed += PAGE)}>
      List more of the {count(entries.length)} columns
    </Button>
  {/if}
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

  .nested {
    padding-left: 24px;
  }

  .sketch {
    display: inline-flex;
    width: 72px;
    vertical-align: middle;
  }

  svg {
    fill: var(--rest);
  }

  input[type="number"] {
    width: 60px;
  }
</style>
