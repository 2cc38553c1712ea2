<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import Button from "./Button.svelte";

  interface Props {
    title: string;
    width?: number;
    onclose: () => void;
    /** Called for a submit button, or Enter in a field. */
    onsubmit?: () => void;
    children: Snippet;
    footer?: Snippet;
  }

  const { title, width = 420, onclose, onsubmit, children, footer }: Props = $props();

  /** A dialog that is removed, rather than closed, does not hand the focus back by itself. */
  function open(dialog: HTMLDialogElement) {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => opener?.focus();
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onsubmit?.();
  }
</script>

<dialog aria-label={title} style:width="{width}px" {onclose} {@attach open}>
  <form onsubmit={submit}>
    <h2 class="clip">{title}</h2>
    <div class="body stack scroll">{@render children()}</div>
    {#if footer}<footer class="row">{@render footer()}</footer>{/if}
    <span><Button icon={X} label="Close" onclick={onclose} /></span>
  </form>
</dialog>

<style>
  dialog {
    max-height: none;
    padding: 0;
    border: 0;
    border-radius: 10px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: rgb(15 23 42 / 35%);
  }

  form {
    display: flex;
    flex-direction: column;
    max-height: calc(100dvh - 48px);
  }

  h2 {
    flex: none;
    padding: 14px 48px 4px 16px;
    font-size: 15px;
  }

  .body {
    flex: auto;
    gap: 12px;
    padding: 8px 16px 16px;
  }

  footer {
    justify-content: flex-end;
    padding: 12px 16px;
    border-top: 1px solid var(--rule);
  }

  span {
    position: absolute;
    top: 10px;
    right: 10px;
  }
</style>
