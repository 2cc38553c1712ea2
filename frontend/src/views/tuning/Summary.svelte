<!-- The sentence at the foot of a chart. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { children }: { children: Snippet } = $props();
</script>

<p class="muted small" role="status">{@render children()}</p>

<style>
  p {
    flex: none;
    padding: 6px 12px;
    border-top: 1px solid var(--rule);
  }
</style>
