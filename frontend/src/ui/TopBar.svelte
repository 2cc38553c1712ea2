<script lang="ts">
  import Moon from "@lucide/svelte/icons/moon";
  import Sun from "@lucide/svelte/icons/sun";
  import type { Snippet } from "svelte";
  import { session } from "../state/session.svelte";
  import { theme } from "../state/theme.svelte";
  import Button from "./Button.svelte";
  import Connection from "./Connection.svelte";
  import UserMenu from "./UserMenu.svelte";

  interface Props {
    /** The window's title. */
    title?: string;
    children?: Snippet;
    tools?: Snippet;
  }

  const { title, children, tools }: Props = $props();
</script>

<svelte:head><title>{title ? `${title} · Tacit` : "Tacit"}</title></svelte:head>

<header class="row">
  <a class="row" href="/"><img src="/icon.svg" alt="" width="20" height="20" />Tacit</a>
  {#if children}<span class="muted" aria-hidden="true">/</span>{@render children()}{/if}
  <span class="grow"></span>
  <Connection />
  {@render tools?.()}
  <Button
    icon={theme.dark ? Sun : Moon}
    label="Switch to the {theme.dark ? 'light' : 'dark'} theme"
    onclick={() => theme.toggle()}
  />
  {#if session.lab && session.me}<UserMenu me={session.me} />{/if}
</header>

<style>
  header {
    flex: none;
    height: 44px;
    padding: 0 8px 0 14px;
  }

  a {
    flex: none;
    font-size: 15px;
    font-weight: 600;
  }
</style>
