<!-- The word tests that models are measured by, and the lexicon that they are retrofitted to. -->
<script lang="ts">
  import Ruler from "@lucide/svelte/icons/ruler";
  import Trash from "@lucide/svelte/icons/trash";
  import { api, at } from "../../api/client";
  import type { Watch } from "../../api/jobs";
  import { stage } from "../../api/uploads";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import FileDrop from "../../ui/FileDrop.svelte";
  import { counted } from "../../ui/format";

  const workspace = useExperiment();
  const [addingSet, addingLexicon] = [new Task<unknown>(), new Task<unknown>()];
  let open = $state(false);

  const { editable } = $derived(workspace);
  const { project_id, word_sets, lexicon, lexicon_name } = $derived(workspace.experiment);

  async function staged(files: File[], watch: Watch) {
    const [upload] = await stage(project_id, files, watch);
    return { ...workspace.here, body: { upload } };
  }

  const addSet = (files: File[]) =>
    addingSet.run(async (watch) => {
      const request = await staged(files, watch);
      return workspace.change(api.POST("/api/v1/experiments/{experiment_id}/word-sets", request));
    });

  const addLexicon = (files: File[]) =>
    addingLexicon.run(async (watch) => {
      const request = await staged(files, watch);
      return workspace.change(api.PUT("/api/v1/experiments/{experiment_id}/lexicon", request));
    });

  const deleteSet = (word_set_id: string) =>
    workspace.act(api.DELETE("/api/v1/word-sets/{word_set_id}", at({ word_set_id })));
</script>

<Button icon={Ruler} variant="quiet" label="Tests and lexicon" onclick={() => (open = true)}>
  <span class="name">Tests and lexicon</span>
</Button>

{#if open}
  <Dialog title="Word tests and lexicon" width={480} onclose={() => (open = false)}>
    <p class="muted">Each similarity or analogy set becomes a metric of every model.</p>
    {#each word_sets as { id, name, kind, items } (id)}
      <div class="row">
        <span class="clip">{name}</span>
        <span class="muted grow">{kind}, {counted(items, "item")}</span>
        {#if editable}<Button
            icon={Trash}
            label="Remove {name}"
            onclick={() => deleteSet(id)}
          />{/if}
      </div>
    {/each}
    {#if editable}
      <FileDrop
        title="Add a word test"
        hint="Two words and a score on each line, or the four words of an analogy."
        task={addingSet}
        onfiles={addSet}
      />
    {/if}
    <label class="field">
      <span>Besides your labels, retrofitting takes its synonyms from</span>
      <select
        disabled={!editable}
        bind:value={() => lexicon, (lexicon) => workspace.edit({ lexicon })}
      >
        <option value="wordnet">WordNet</option>
        {#if lexicon_name}<option value="uploaded">{lexicon_name}</option>{/if}
        <option value="none">No lexicon</option>
      </select>
    </label>
    {#if editable}
      <FileDrop
        title="Upload a lexicon"
        hint="A word and then its synonyms on each line."
        task={addingLexicon}
        onfiles={addLexicon}
      />
    {/if}
  </Dialog>
{/if}

<style>
  /* The top bar needs the room for a sweep's progress. */
  @media (width < 1440px) {
    .name {
      display: none;
    }
  }
</style>
