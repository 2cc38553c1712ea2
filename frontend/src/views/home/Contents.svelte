<!-- One project's work. It must be keyed by the project's id. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Project } from "../../api/types";
  import { onChange } from "../../state/live.svelte";
  import Experiments from "./Experiments.svelte";
  import Studies from "./Studies.svelte";

  interface Props {
    project: Project;
    /** Called when its name or members change, or the user loses it. */
    onchange: () => Promise<void>;
  }

  const { project, onchange }: Props = $props();
  const id = untrack(() => project.id);
  const editable = $derived(project.role !== "viewer");

  const live = onChange(id, ["project"], () => onchange());
  $effect(() => {
    if (live.error) untrack(onchange);
  });
</script>

{#if !editable}
  <p class="muted">
    You are a viewer of “{project.name}”: explore freely, as nothing you do changes it.
  </p>
{/if}
<Studies {id} {editable} />
<Experiments {id} {editable} />
