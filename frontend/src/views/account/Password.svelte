<script lang="ts">
  import { api, ok } from "../../api/client";
  import { session } from "../../state/session.svelte";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Failure from "../../ui/Failure.svelte";
  import PasswordField from "../../ui/PasswordField.svelte";

  let body = $state({ current: "", new: "" });
  const changing = new Task<string>();

  async function change() {
    await ok(api.PUT("/api/v1/me/password", { body }));
    body = { current: "", new: "" };
    return "Your password is changed, and your other browsers are signed out.";
  }
</script>

<section aria-label="Password">
  <h2>Password</h2>
  {#if session.me?.has_password}
    <form class="row" onsubmit={(event) => (event.preventDefault(), changing.run(change))}>
      <!-- It tells a password manager which entry to update. -->
      <input hidden autocomplete="username" value={session.me.name} />
      <div class="grow"><PasswordField label="Current password" bind:value={body.current} /></div>
      <div class="grow"><PasswordField label="New password" isNew bind:value={body.new} /></div>
      <Button type="submit" disabled={changing.running}>Change password</Button>
    </form>
    <Failure error={changing.error} />
    {#if changing.value && !changing.error}<p role="status">{changing.value}</p>{/if}
  {:else}
    <p class="muted">You sign in with {session.provider}, and have no password here.</p>
  {/if}
</section>
