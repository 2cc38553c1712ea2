<!-- Why a form's last attempt failed, if it did. -->
<script lang="ts">
  const { error }: { error: Error | undefined } = $props();
</script>

{#if error}<p role="alert">{error.message}</p>{/if}

<style>
  p {
    color: var(--bad);
    overflow-wrap: anywhere;
  }
</style>
