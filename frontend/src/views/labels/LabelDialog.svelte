<script lang="ts">
  import { untrack } from "svelte";
  import type { ApiError } from "../../api/client";
  import { kindColour, SCORED_KINDS } from "../../state/experiment/kinds";
  import type { Label } from "../../state/experiment/model";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import Failure from "../../ui/Failure.svelte";

  const { label }: { label: Partial<Label> } = $props();
  const workspace = useExperiment();
  const { inquiry } = workspace;
  const { id, anchor = "", word = "", kind = "synonym", held_out = false } = untrack(() => label);
  const DELETED = "Someone else has deleted this label. Save it again if you still want it.";
  const draft = $state({ anchor, word, kind, held_out });
  const saving = new Task<unknown>();
  let ownKind = $state("");
  /** The label being edited, as the user last saw it. A later change by another is a conflict. */
  let seen = $state.raw(id ? untrack(() => label as Label) : undefined);
  /** The pair's label that stood in the way of the last save. */
  let obstacle = $state.raw<Label>();

  const isDrafted = ({ anchor, word }: Label) =>
    anchor === draft.anchor.trim().toLowerCase() && word === draft.word.trim().toLowerCase();
  const replaced = $derived(obstacle && isDrafted(obstacle) ? obstacle : undefined);
  const close = () => (inquiry.labelling = undefined);

  async function save() {
    const body = { ...draft, kind: ownKind.trim() || draft.kind };
    try {
      if (seen) await workspace.editLabel(seen, body);
      else await workspace.addLabel({ ...body, version: replaced?.version });
      close();
    } catch (error) {
      const { status } = (error as ApiError).problem;
      // The message tells the user what is there now, so that saving again may replace it.
      if (status === 404) seen = undefined;
      else if (status === 409 && seen) seen = workspace.labels.find((each) => each.id === id);
      else if (status === 409) obstacle = workspace.labels.find(isDrafted);
      throw status === 404 ? new Error(DELETED) : error;
    }
  }
</script>

<Dialog
  title={id ? "Edit the label" : "Label a pair"}
  onclose={close}
  onsubmit={() => saving.run(save)}
>
  <div class="row">
    <label class="field grow">
      <span>Anchor</span><input required maxlength="200" bind:value={draft.anchor} />
    </label>
    <label class="field grow">
      <span>Word</span><input required maxlength="200" bind:value={draft.word} />
    </label>
  </div>
  <div class="field" role="group" aria-label="Kind">
    <span>Kind</span>
    <div class="kinds row">
      {#each inquiry.kinds as kind (kind)}
        <Button
          pressed={!ownKind.trim() && draft.kind === kind}
          style="--tone: {kindColour(kind, inquiry.kinds)}"
          onclick={() => ([draft.kind, ownKind] = [kind, ""])}
        >
          {kind}
        </Button>
      {/each}
      <input aria-label="Another kind" placeholder="Another kind" bind:value={ownKind} />
    </div>
  </div>
  <label class="row">
    <input type="checkbox" bind:checked={draft.held_out} />Hold out for the final evaluation
  </label>
  <p class="muted small">
    {SCORED_KINDS.includes(ownKind.trim() || draft.kind)
      ? "A synonym and an antonym of one anchor make a triple, on which every model is scored."
      : "Your own kinds are coloured on the map. No metric reads them."}
  </p>
  <Failure error={saving.error} />
  {#snippet footer()}
    {#if seen}<Button onclick={() => workspace.deleteLabel(seen!).then(close)}>Delete</Button>{/if}
    <span class="grow"></span>
    <Button type="submit" variant="primary" disabled={saving.running}>
      {replaced ? "Replace label" : "Save label"}
    </Button>
  {/snippet}
</Dialog>

<style>
  .kinds {
    flex-wrap: wrap;
  }

  .kinds input {
    flex: 1 1 120px;
  }
</style>
