<!-- Says so while changes cannot arrive. -->
<script lang="ts">
  import { disconnected } from "../state/live.svelte";
  import Spinner from "./Spinner.svelte";
</script>

{#if disconnected.size}
  <span class="row" role="status"><Spinner size={13} />Reconnecting…</span>
{/if}

<style>
  span {
    flex: none;
    gap: 6px;
    color: var(--warn);
  }
</style>
