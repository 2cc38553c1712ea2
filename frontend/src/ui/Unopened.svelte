<!-- A page whose subject is still loading, or could not be loaded. -->
<script lang="ts">
  import Notice from "./Notice.svelte";
  import TopBar from "./TopBar.svelte";

  const { noun, error }: { noun: string; error: Error | undefined } = $props();
</script>

<TopBar />
{#if error}
  <Notice title="The {noun} cannot be opened" {error}>
    <a href="/"><u>Back to the project</u></a>
  </Notice>
{:else}
  <Notice busy />
{/if}
