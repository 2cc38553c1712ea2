<script lang="ts">
  import { untrack } from "svelte";
  import { api, at } from "../../api/client";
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
  const {
    id,
    version = 0,
    anchor = "",
    word = "",
    kind = "synonym",
    held_out = false,
  } = untrack(() => label);
  const draft = $state({ anchor, word, kind, held_out });
  const saving = new Task<unknown>();
  let ownKind = $state("");

  const close = () => (inquiry.labelling = undefined);

  async function save() {
    const body = { ...draft, kind: ownKind.trim() || draft.kind };
    if (!id) await workspace.addLabel(body);
    else {
      const request = { ...at({ label_id: id }), body: { ...body, version } };
      await workspace.change(api.PATCH("/api/v1/labels/{label_id}", request));
    }
    close();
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
    {#if id}<Button onclick={() => workspace.deleteLabel({ id, version }).then(close)}>
        Delete
      </Button>{/if}
    <span class="grow"></span>
    <Button type="submit" variant="primary" disabled={saving.running}>Save label</Button>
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
