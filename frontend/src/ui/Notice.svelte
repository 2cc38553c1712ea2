<!-- What a panel shows in place of its content: that it is empty, loading or has failed. -->
<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";
  import Spinner from "./Spinner.svelte";

  interface Props {
    title?: string;
    icon?: LucideIcon;
    error?: Error;
    busy?: boolean;
    children?: Snippet;
  }

  const { title, icon: Icon, error, busy = false, children }: Props = $props();
</script>

<div class="stack" role={error ? "alert" : "status"}>
  {#if error}
    <TriangleAlert size={24} color="var(--warn)" aria-hidden="true" />
  {:else if busy}
    <Spinner size={22} />
  {:else if Icon}
    <Icon size={28} strokeWidth={1.5} aria-hidden="true" />
  {/if}
  {#if title}<h3>{title}</h3>{/if}
  {#if error}<p>{error.message}</p>{/if}
  {@render children?.()}
</div>

<style>
  div {
    flex: 1;
    align-items: center;
    justify-content: center;
    align-self: center;
    max-width: 440px;
    padding: 24px;
    color: var(--muted);
    text-align: center;
    overflow-wrap: anywhere;
  }

  h3 {
    color: var(--text);
  }
</style>
