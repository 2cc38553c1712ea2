<!-- A name that reads as text, and is edited in place. -->
<script lang="ts">
  interface Props {
    value: string;
    label: string;
    readonly?: boolean;
    onrename: (name: string) => Promise<unknown>;
  }

  const { value, label, readonly = false, onrename }: Props = $props();
  /** Through this, only another name ends a draft, and no other change to its owner does. */
  const saved = $derived(value);
  let draft = $derived(saved);

  async function commit() {
    if (draft.trim() !== value) await onrename(draft.trim());
    draft = value;
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.key === "Escape") draft = value;
    if (event.key === "Escape" || event.key === "Enter") {
      event.preventDefault();
      event.currentTarget.blur();
    }
  }
</script>

{#if readonly}
  <span class="clip" title={value}>{value}</span>
{:else}
  <input
    aria-label={label}
    title={value}
    maxlength="200"
    bind:value={draft}
    onblur={commit}
    {onkeydown}
  />
{/if}

<style>
  span {
    display: block;
    padding: 0 5px;
  }

  input:not([type]) {
    max-width: 100%;
    padding: 0 4px;
    border-color: transparent;
    background: none;
    field-sizing: content;
  }

  input:not([type]):hover {
    border-color: var(--border);
  }
</style>
