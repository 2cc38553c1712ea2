<!-- A line above a workspace that says why it shows what it does. -->
<script lang="ts">
  import Info from "@lucide/svelte/icons/info";
  import type { Snippet } from "svelte";

  const { label, children, actions }: { label: string; children: Snippet; actions: Snippet } =
    $props();
</script>

<div class="row" role="status" aria-label={label}>
  <Info size={16} color="var(--warn)" aria-hidden="true" />
  <p class="grow">{@render children()}</p>
  {@render actions()}
</div>

<style>
  div {
    flex: none;
    margin: 0 8px 8px;
    padding: 4px 8px 4px 12px;
    border-radius: 6px;
    background: color-mix(in srgb, var(--warn) 12%, var(--panel));
  }
</style>
