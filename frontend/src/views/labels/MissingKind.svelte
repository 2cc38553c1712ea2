<!-- Asks for the kind of label that an anchor lacks, since only a triple is scored. -->
<script lang="ts">
  import { SCORED_KINDS } from "../../state/experiment/kinds";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { attempt } from "../../state/toasts.svelte";

  const { anchor, onadded }: { anchor: string; onadded: () => void } = $props();
  const workspace = useExperiment();
  let word = $state("");

  const missing = $derived(
    SCORED_KINDS.filter(
      (kind) => !workspace.labels.some((label) => label.anchor === anchor && label.kind === kind),
    ),
  );

  async function add(event: SubmitEvent) {
    event.preventDefault();
    if (!(await attempt(workspace.addLabel({ anchor, word, kind: missing[0] })))) return;
    word = "";
    onadded();
  }
</script>

{#if missing.length === 1}
  {const question = $derived(
    `${missing[0] === "antonym" ? "An" : "A"} ${missing[0]} of “${anchor}”?`,
  )}
  <form class="row" onsubmit={add}>
    <input
      class="grow"
      required
      maxlength="200"
      aria-label={question}
      placeholder={question}
      title="Models are scored on a word once it has both a synonym and an antonym"
      bind:value={word}
    />
  </form>
{/if}
