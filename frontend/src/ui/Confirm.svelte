<script lang="ts" module>
  export interface Deletion {
    title: string;
    consequence: string;
    /** For an action other than deleting, which may be undone. */
    verb?: string;
    perform: () => Promise<unknown>;
  }
</script>

<script lang="ts">
  import { attempt } from "../state/toasts.svelte";
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";

  let { deletion = $bindable() }: { deletion: Deletion | undefined } = $props();

  const close = () => (deletion = undefined);

  function confirm() {
    attempt(deletion!.perform());
    close();
  }
</script>

{#if deletion}
  <Dialog title={deletion.title} onclose={close} onsubmit={confirm}>
    <p>{deletion.consequence} {deletion.verb ? "" : "This cannot be undone."}</p>
    {#snippet footer()}
      <Button onclick={close}>Cancel</Button>
      <Button type="submit" variant="danger">{deletion?.verb ?? "Delete"}</Button>
    {/snippet}
  </Dialog>
{/if}
