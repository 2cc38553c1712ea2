<script lang="ts">
  const { size = 14 }: { size?: number } = $props();
</script>

<span style:width="{size}px" style:height="{size}px" aria-hidden="true"></span>

<style>
  span {
    display: inline-block;
    flex: none;
    border: 2px solid var(--border);
    border-top-color: var(--accent);
    border-radius: 50%;
    animation: turn 800ms steps(12) infinite;
  }

  @keyframes turn {
    to {
      rotate: 1turn;
    }
  }
</style>
