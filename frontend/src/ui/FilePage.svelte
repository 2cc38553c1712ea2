<!-- The page of an uploaded table or corpus: its reading, what went wrong, or what was read. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Task } from "../state/task.svelte";
  import { attempt } from "../state/toasts.svelte";
  import InlineName from "./InlineName.svelte";
  import Notice from "./Notice.svelte";
  import ProgressBar from "./ProgressBar.svelte";
  import TopBar from "./TopBar.svelte";

  interface Props {
    noun: "Table" | "Corpus";
    name: string | undefined;
    reading: Task<unknown>;
    /** Whether there is something to show in place of the reading's state. */
    ready: boolean;
    /** The title of a failure that the user can answer. */
    question?: string;
    /** Absent for those who may not rename it. */
    onrename?: (name: string) => Promise<void>;
    remedy: Snippet;
    children: Snippet;
  }

  const { noun, name, reading, ready, question, onrename, remedy, children }: Props = $props();
  const subject = $derived(noun.toLowerCase());
</script>

{#if name === undefined}
  <TopBar />
{:else}
  <TopBar title={name}>
    {#if onrename}
      <InlineName
        value={name}
        label="{noun} name"
        onrename={async (name) => name && attempt(onrename(name))}
      />
    {:else}
      <span class="clip">{name}</span>
    {/if}
  </TopBar>
{/if}
{#if ready}
  {@render children()}
{:else if reading.running || !reading.error}
  <Notice busy title="Reading the {subject}">
    <p>{reading.progress?.stage || "Starting"}…</p>
    <ProgressBar fraction={reading.progress?.fraction ?? 0} label="Reading the {subject}" />
  </Notice>
{:else}
  <Notice title={question ?? `The ${subject} cannot be opened`} error={reading.error}>
    {@render remedy()}
    <a href="/"><u>Back to the project</u></a>
  </Notice>
{/if}
