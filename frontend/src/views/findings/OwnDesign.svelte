<script lang="ts">
  import { useStudy } from "../../state/study.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Banner from "../../ui/Banner.svelte";
  import Button from "../../ui/Button.svelte";

  const { document: edits } = useStudy();
</script>

{#if edits.own}
  <Banner label="Own tree">
    This view has its own tree and features. The study's are different, and stay as they are.
    {#snippet actions()}
      <Button onclick={() => (edits.own = undefined)}>Show the study's</Button>
      {#if !edits.readonly}
        <Button onclick={() => attempt(edits.adopt())}>Replace the study's with these</Button>
      {/if}
    {/snippet}
  </Banner>
{/if}
