<script lang="ts">
  import CircleUser from "@lucide/svelte/icons/circle-user";
  import KeyRound from "@lucide/svelte/icons/key-round";
  import LogOut from "@lucide/svelte/icons/log-out";
  import Users from "@lucide/svelte/icons/users";
  import type { Me } from "../api/types";
  import { session } from "../state/session.svelte";
  import { attempt } from "../state/toasts.svelte";
  import Button from "./Button.svelte";
  import Popover from "./Popover.svelte";

  const { me }: { me: Me } = $props();
</script>

<Popover width={200}>
  {#snippet trigger(link)}<Button
      icon={CircleUser}
      label="Signed in as {me.name}"
      {...link}
    />{/snippet}
  {#snippet children(close)}
    <strong class="clip">{me.name}</strong>
    <nav aria-label="Account">
      <a class="row" href="/account" onclick={close}><KeyRound size={15} />Account</a>
      {#if me.admin}<a class="row" href="/users" onclick={close}><Users size={15} />Users</a>{/if}
      <button class="row" onclick={() => attempt(session.signOut())}>
        <LogOut size={15} />Sign out
      </button>
    </nav>
  {/snippet}
</Popover>

<style>
  nav {
    display: grid;
    margin: 0 -6px -6px;
  }

  nav > * {
    height: 28px;
    padding: 0 6px;
    border-radius: 6px;
  }

  nav > :hover {
    background: color-mix(in srgb, var(--rest) 20%, transparent);
    color: inherit;
  }
</style>
