<script lang="ts" module>
  export interface Words {
    name: string;
    note: string;
  }
</script>

<script lang="ts">
  import { type Snippet, untrack } from "svelte";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import Failure from "../../ui/Failure.svelte";

  interface Props {
    title: string;
    initial?: Words;
    obstacle?: string;
    save: (words: Words) => Promise<void>;
    onclose: () => void;
    children: Snippet;
  }

  const { title, initial, obstacle, save, onclose, children }: Props = $props();
  const words = $state(untrack(() => ({ name: initial?.name ?? "", note: initial?.note ?? "" })));
  const saving = new Task<void>();
  const ready = $derived(words.name.trim() !== "" && !obstacle && !saving.running);
</script>

<Dialog {title} width={480} {onclose} onsubmit={() => saving.run(() => save({ ...words }))}>
  <label class="field"><span>Name</span><input maxlength="200" bind:value={words.name} /></label>
  <label class="field">
    <span>Note</span>
    <textarea
      maxlength="10000"
      placeholder="What you saw, and why it matters"
      bind:value={words.note}></textarea>
  </label>
  <p class="muted">{@render children()}</p>
  <Failure error={saving.error} />
  {#snippet footer()}
    <span class="muted grow" role="status">{obstacle}</span>
    <Button onclick={onclose}>Cancel</Button>
    <Button type="submit" variant="primary" disabled={!ready}>Save</Button>
  {/snippet}
</Dialog>

<style>
  textarea {
    height: 120px;
    padding: 6px 8px;
    resize: vertical;
  }
</style>
