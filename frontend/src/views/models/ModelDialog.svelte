<!-- One model: its name and notes, its scores, and all that can be done with it. -->
<script lang="ts">
  import GitBranch from "@lucide/svelte/icons/git-branch";
  import Network from "@lucide/svelte/icons/network";
  import { api, at } from "../../api/client";
  import { isPending, type Model } from "../../state/experiment/model";
  import { describeProgress } from "../../state/experiment/progress";
  import { formatValue } from "../../state/experiment/scale";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Button from "../../ui/Button.svelte";
  import Confirm, { type Deletion } from "../../ui/Confirm.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { counted } from "../../ui/format";
  import Scores from "./Scores.svelte";
  import StudyDialog from "./StudyDialog.svelte";
  import VectorExport from "./VectorExport.svelte";

  interface Props {
    model: Model;
    /** Called with the id of the model to show instead. */
    onswitch: (id: string) => void;
    onclose: () => void;
  }

  const { model, onswitch, onclose }: Props = $props();
  const workspace = useExperiment();
  let deletion = $state<Deletion>();
  let studying = $state(false);
  /** The notes when typing began. Another editor's must not replace what is being typed. */
  let begun = $state<string>();

  const { name, notes, hidden, pretrained, n_words } = $derived(model);
  const facts = $derived([
    ...Object.entries(model.hyperparameters).map(([key, value]) => `${key} ${formatValue(value)}`),
    ...(pretrained ? [`from ${pretrained.name}`] : []),
    ...(n_words ? [counted(n_words, "word")] : []),
  ]);

  function askToDelete() {
    const model_id = model.id;
    deletion = {
      title: `Delete “${name}”?`,
      consequence: "Its vectors, scores and notes are lost.",
      perform: () => workspace.change(api.DELETE("/api/v1/models/{model_id}", at({ model_id }))),
    };
  }

  function vary() {
    workspace.adding = { by: "training", variationOf: model };
    onclose();
  }
</script>

{#snippet actions()}
  <Button onclick={askToDelete}>Delete…</Button>
  <Button onclick={() => workspace.editModel(model, { hidden: !hidden })}>
    {hidden ? "Show" : "Hide"}
  </Button>
  {#if isPending(model)}<Button onclick={() => workspace.cancelModel(model)}>Stop</Button>{/if}
  <span class="grow"></span>
  {#if model.state === "succeeded"}
    <Button icon={Network} onclick={() => (studying = true)}>Open as a study…</Button>
  {/if}
  {#if !model.imported}<Button icon={GitBranch} onclick={vary}>Train a variation</Button>{/if}
{/snippet}

<Dialog title={name} width={560} {onclose} footer={workspace.editable ? actions : undefined}>
  <ul class="row small">
    {#each facts as fact (fact)}<li>{fact}</li>{/each}
  </ul>
  {#each model.remarks as remark (remark)}
    <p class={model.health === "ok" ? "muted" : "warning"}>{remark}</p>
  {/each}
  {#if model.state === "succeeded"}
    <Scores {model} {onswitch} {onclose} />
    <VectorExport {model} />
  {:else}
    <p class={model.error && "warning"} role="status">{describeProgress(model)}</p>
  {/if}
  {#if workspace.editable}
    <label class="field">
      <span>Name</span>
      <input
        value={name}
        maxlength="200"
        onchange={({ currentTarget }) => workspace.editModel(model, { name: currentTarget.value })}
      />
    </label>
    <label class="field">
      <span>Notes</span>
      <textarea
        value={begun ?? notes}
        maxlength="10000"
        placeholder="Why this model, or why not"
        onfocus={() => (begun = notes)}
        onchange={({ currentTarget }) =>
          workspace.editModel(model, { notes: currentTarget.value, begun_from: begun })}
        onblur={() => (begun = undefined)}></textarea>
    </label>
  {:else if notes}
    <p class="notes">{notes}</p>
  {/if}
</Dialog>
<Confirm bind:deletion />
{#if studying}<StudyDialog {model} onclose={() => (studying = false)} />{/if}

<style>
  ul {
    flex-wrap: wrap;
    gap: 4px;
  }

  li {
    padding: 2px 8px;
    border-radius: 10px;
    background: var(--well);
  }

  .warning {
    color: var(--warn);
  }

  .notes {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  textarea {
    height: 60px;
    padding: 4px 8px;
    resize: vertical;
  }
</style>
