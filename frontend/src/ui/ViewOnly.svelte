<!-- Tells a viewer why the controls that edit are absent. -->
<script lang="ts">
  import Eye from "@lucide/svelte/icons/eye";
</script>

<span
  class="row muted small"
  title="You can explore, but only the project's editors can change it."
>
  <Eye size={13} aria-hidden="true" />View only
</span>

<style>
  span {
    flex: none;
    gap: 4px;
    padding: 2px 8px;
    border-radius: 10px;
    background: var(--panel);
  }
</style>
