<!-- A warning beside the thing that it is about. -->
<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";

  const { children, role }: { children: Snippet; role?: "alert" } = $props();
</script>

<div {role}>
  <TriangleAlert size={15} color="var(--warn)" aria-hidden="true" />
  <p class="grow">{@render children()}</p>
</div>

<style>
  div {
    display: flex;
    flex: none;
    gap: 8px;
    padding: 8px 10px;
    border-radius: 6px;
    background: color-mix(in srgb, var(--warn) 10%, transparent);
    font-size: 12px;
  }
</style>
