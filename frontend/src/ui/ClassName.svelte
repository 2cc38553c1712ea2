<!-- A class's name on one line. Siblings differ in their last condition, so that is cut last. -->
<script lang="ts">
  const { name }: { name: string } = $props();
  const cut = $derived(name.lastIndexOf(", ") + 1);
</script>

<span class="row" title={name}>
  {#if cut}<span class="clip path">{name.slice(0, cut)}</span>{/if}
  <span class="clip">{name.slice(cut)}</span>
</span>

<style>
  .row {
    gap: 0.3em;
  }

  .path {
    flex-shrink: 10000;
    min-width: 1em;
  }
</style>
