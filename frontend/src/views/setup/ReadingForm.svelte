<!-- What the reader understood of a file. Changing any of it reads the file again. -->
<script lang="ts">
  import Button from "../../ui/Button.svelte";
  import type { ReadOptions, TableFile } from "./file.svelte";

  const { file }: { file: TableFile } = $props();
  const { options } = $derived(file);
  const found = $derived(file.table!.understood);
  /** Of a file that could not be read, nothing is known, so everything is on offer. */
  const applies = (fact: "encoding" | "separator" | "header_row") => found?.[fact] !== null;

  type Choices = [value: unknown, label: string][];
  const SEPARATORS = { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces" };
  const ENCODINGS: Record<NonNullable<ReadOptions["encoding"]>, string> = {
    utf_8: "UTF-8",
    utf_16: "UTF-16",
    utf_16_le: "UTF-16, unmarked",
    cp1252: "Western European",
    cp1250: "Central European",
    cp1251: "Cyrillic",
    cp1253: "Greek",
    cp1254: "Turkish",
    cp932: "Japanese",
    cp949: "Korean",
    gb18030: "Chinese, simplified",
    big5hkscs: "Chinese, traditional",
    mac_roman: "Mac Roman",
  };
  const headers: Choices = $derived([
    [0, "None"],
    ...(found
      ? Object.entries(found.first_rows).map(([row, text]) => [+row, `${row}: ${text}`])
      : Array.from({ length: 20 }, (_, row) => [row + 1, `Row ${row + 1}`])),
  ] as Choices);
  const isCorrected = $derived(
    Object.values(options).some((value) =>
      typeof value === "object" ? value && Object.keys(value).length : value !== false,
    ),
  );

  /** What changes the columns also drops the corrections that were made to the old ones. */
  const OUTDATES: Partial<Record<keyof ReadOptions, Partial<ReadOptions>>> = {
    sheet: { types: {}, header_row: null },
    separator: { types: {} },
    encoding: { types: {} },
    header_row: { types: {} },
  };
  const NONE: ReadOptions = {
    sheet: null,
    encoding: null,
    separator: null,
    header_row: null,
    all_rows: false,
    missing: [],
    types: {},
    date_order: null,
    decimal_mark: null,
  };

  function declareMissing(text: string) {
    // A comma between digits is a decimal mark.
    const values = text.split(/;|,(?!\d)/).map((value) => value.trim());
    file.correct({ missing: values.filter(Boolean) });
  }
</script>

{#snippet choice(title: string, key: keyof ReadOptions, choices: Choices, understood?: unknown)}
  {const value = $derived(options[key] ?? understood ?? null)}
  <label class="field">
    <span>{title}</span>
    <select
      aria-label={title}
      bind:value={() => value, (chosen) => file.correct({ ...OUTDATES[key], [key]: chosen })}
    >
      {#if !choices.some(([each]) => each === value)}
        <option {value}>{value ?? "Automatic"}</option>
      {/if}
      {#each choices as [value, label] (value)}<option {value}>{label}</option>{/each}
    </select>
  </label>
{/snippet}

{#each file.reading.running ? [] : file.choices as { label, options } (label)}
  <Button onclick={() => file.correct(options)}>{label}</Button>
{/each}
<fieldset aria-label="How the file is read" disabled={!file.editable}>
  {#if found && found.sheets.length > 1}
    {const sheets: Choices = $derived(found.sheets.map((name) => [name, name]))}
    {@render choice("Sheet", "sheet", sheets, found.sheet)}
  {/if}
  {#if applies("header_row")}
    {@render choice("Header row", "header_row", headers, found?.header_row)}
  {/if}
  {#if applies("separator")}
    {@render choice("Separator", "separator", Object.entries(SEPARATORS), found?.separator)}
  {/if}
  {#if applies("encoding")}
    {@render choice("Encoding", "encoding", Object.entries(ENCODINGS), found?.encoding)}
  {/if}
  {#if found?.format !== "parquet" && found?.format !== "numpy"}
    {@render choice("Numbers like 1,234", "decimal_mark", [
      [",", "Decimal comma"],
      [".", "Thousands comma"],
    ])}
    {@render choice("Dates like 03/04/2020", "date_order", [
      ["day_first", "Day first"],
      ["month_first", "Month first"],
    ])}
  {/if}
  <label class="field">
    <span>Also missing</span>
    <input
      placeholder="-200, unknown"
      value={options.missing.join(", ")}
      onchange={({ currentTarget }) => declareMissing(currentTarget.value)}
    />
  </label>
  <div class="row">
    {#if applies("header_row")}
      <label class="row">
        <input
          type="checkbox"
          bind:checked={() => options.all_rows, (all_rows) => file.correct({ all_rows })}
        />
        Keep units, totals and footnotes
      </label>
    {/if}
    <span class="grow"></span>
    <Button variant="quiet" disabled={!isCorrected} onclick={() => file.correct(NONE)}>
      Undo corrections
    </Button>
  </div>
</fieldset>

<style>
  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(130px, 1fr));
    gap: 8px;
    width: 100%;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
    color: var(--text);
    text-align: left;
  }

  div {
    grid-column: 1 / -1;
  }

  div label {
    gap: 4px;
  }
</style>
