<!-- Whether the data supports a node's split. -->
<script lang="ts">
  import { useStudy } from "../../state/study.svelte";
  import VerdictIcon from "../../ui/VerdictIcon.svelte";
  import { describeSplit } from "../../ui/verdicts";

  const { nodeId }: { nodeId: number } = $props();
  const workspace = useStudy();
  const split = $derived(workspace.verdict?.splits.find(({ node }) => node === nodeId));
</script>

{#if split}
  {const text = $derived(describeSplit(split, workspace.study.nodes).join(" "))}
  <span role="img" aria-label={text} title={text}>
    <VerdictIcon supported={split.supported} partly={split.confused.length > 0} />
  </span>
{/if}

<style>
  span {
    display: flex;
    border-radius: 50%;
    background: var(--panel);
  }
</style>
