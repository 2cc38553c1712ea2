<script lang="ts">
  import Upload from "@lucide/svelte/icons/upload";
  import type { Task } from "../state/task.svelte";
  import ProgressBar from "./ProgressBar.svelte";

  interface Props {
    title: string;
    hint: string;
    multiple?: boolean;
    /** The upload, whose progress and failure are shown here. */
    task: Task<unknown>;
    onfiles: (files: File[]) => void;
  }

  const { title, hint, multiple = false, task, onfiles }: Props = $props();
  let over = $state(false);

  // The input covers the whole area, so it takes dropped files as well as clicks.
  function onchange({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) onfiles(files);
  }
</script>

<label class={["stack", { over }]}>
  <input
    type="file"
    aria-label={title}
    title=""
    {multiple}
    {onchange}
    ondragenter={() => (over = true)}
    ondragleave={() => (over = false)}
    ondrop={() => (over = false)}
  />
  <Upload size={20} color="var(--accent)" aria-hidden="true" />
  <strong>{title}</strong>
  {#if task.running}
    <span class="muted">{task.progress?.stage ?? "Uploading"}…</span>
    <ProgressBar fraction={task.progress?.fraction ?? 0} label={title} />
  {:else if task.error}
    <span role="alert">{task.error.message}</span>
  {:else}
    <span class="muted">{hint}</span>
  {/if}
</label>

<style>
  label {
    position: relative;
    align-items: center;
    justify-content: center;
    gap: 6px;
    padding: 16px;
    border: 1.5px dashed var(--rest);
    border-radius: 8px;
    text-align: center;
    transition: background 150ms;
  }

  label:hover,
  label:has(:focus-visible),
  .over {
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent) 8%, transparent);
  }

  input[type="file"] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }

  strong {
    font-weight: 600;
  }

  [role="alert"] {
    color: var(--bad);
  }
</style>
