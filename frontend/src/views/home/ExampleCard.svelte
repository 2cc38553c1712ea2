<script lang="ts">
  import type { Watch } from "../../api/jobs";
  import { router } from "../../state/router.svelte";
  import { Task } from "../../state/task.svelte";
  import Spinner from "../../ui/Spinner.svelte";

  interface Props {
    example: { name: string; description: string; credit: string };
    /** Prepares the example, and returns the path of its page. */
    open: (watch: Watch) => Promise<string>;
  }

  const { example, open }: Props = $props();
  const opening = new Task<void>();
  const onclick = () => opening.run(async (watch) => router.go(await open(watch)));
</script>

<button class="stack" aria-busy={opening.running} onclick={opening.running ? undefined : onclick}>
  <span class="row">
    <strong class="grow">{example.name}</strong>
    {#if opening.running}<Spinner />{:else}<span class="tag small">Example</span>{/if}
  </span>
  {#if opening.error}
    <span class="grow" role="alert">{opening.error.message}</span>
  {:else}
    <span class="grow">{example.description}</span>
  {/if}
  <span class="muted small">{example.credit}</span>
</button>

<style>
  button {
    padding: 16px;
    border-radius: 8px;
    background: var(--panel);
    transition: box-shadow 150ms;
  }

  button:hover {
    box-shadow: 0 0 0 1.5px var(--accent);
  }

  strong {
    font-size: 14px;
    font-weight: 600;
  }

  .tag {
    padding: 1px 8px;
    border-radius: 10px;
    background: var(--well);
    color: var(--muted);
  }

  [role="alert"] {
    color: var(--bad);
  }
</style>
