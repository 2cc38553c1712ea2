<script lang="ts">
  import Info from "@lucide/svelte/icons/info";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import { toast } from "../state/toasts.svelte";
</script>

{#if toast.message}
  <!-- As a popover it lies above any open dialog. -->
  <div
    role={toast.failure ? "alert" : "status"}
    class="row"
    popover="manual"
    {@attach (self) => self.showPopover()}
  >
    {#if toast.failure}
      <TriangleAlert size={16} color="var(--warn)" aria-hidden="true" />
    {:else}
      <Info size={16} color="var(--accent)" aria-hidden="true" />
    {/if}
    {toast.message}
  </div>
{/if}

<style>
  div {
    inset: auto 0 24px;
    max-width: 560px;
    padding: 10px 14px;
    border: 0;
    border-radius: 8px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: var(--text);
  }
</style>
