<script lang="ts">
  import { api, at, ok } from "../../api/client";
  import type { Project } from "../../api/types";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Confirm, { type Deletion } from "../../ui/Confirm.svelte";
  import Dialog from "../../ui/Dialog.svelte";

  interface Props {
    project: Project;
    onchange: () => void;
    onclose: () => void;
  }

  const { project, onchange, onclose }: Props = $props();
  const PROJECT = "/api/v1/projects/{project_id}";
  const here = $derived(at({ project_id: project.id }));
  const saved = $derived(project.name);
  let name = $derived(saved);
  let deletion = $state<Deletion>();

  const rename = () => attempt(ok(api.PATCH(PROJECT, { ...here, body: { name } })).then(onchange));

  function askToDelete() {
    deletion = {
      title: `Delete “${project.name}”?`,
      consequence: "Everything in the project goes with it.",
      perform: () => ok(api.DELETE(PROJECT, here)).then(onchange),
    };
  }
</script>

<Dialog title="Project settings" {onclose} onsubmit={rename}>
  <label class="field"><span>Name</span><input required maxlength="200" bind:value={name} /></label>
  {#snippet footer()}
    <Button onclick={askToDelete}>Delete project…</Button>
    <span class="grow"></span>
    <Button type="submit" variant="primary">Save</Button>
  {/snippet}
</Dialog>
<Confirm bind:deletion />
