<script lang="ts">
  const { fraction, label }: { fraction: number; label: string } = $props();
</script>

<div role="progressbar" aria-label={label} aria-valuenow={Math.round(fraction * 100)}>
  <span style:width="{Math.max(3, fraction * 100)}%"></span>
</div>

<style>
  div {
    flex: none;
    width: 100%;
    height: 3px;
    border-radius: 2px;
    background: var(--rule);
  }

  span {
    display: block;
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
  }
</style>
