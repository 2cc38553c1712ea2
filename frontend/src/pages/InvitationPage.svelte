<script lang="ts">
  import { api, ok } from "../api/client";
  import { session } from "../state/session.svelte";
  import { Task, tracking } from "../state/task.svelte";
  import Button from "../ui/Button.svelte";
  import Failure from "../ui/Failure.svelte";
  import PasswordField from "../ui/PasswordField.svelte";
  import Card from "../views/sign-in/Card.svelte";
  import ProviderButton from "../views/sign-in/ProviderButton.svelte";

  const invitation = location.hash.slice(1);
  const invitee = tracking(() =>
    ok(api.POST("/api/v1/invitations/lookup", { body: { invitation } })),
  );
  const title = $derived(invitee.value?.invited === false ? "Choose a new password" : "Join Tacit");
  const accepting = new Task<void>();
  let password = $state("");

  async function accept() {
    await ok(api.POST("/api/v1/invitations/accept", { body: { invitation, password } }));
    location.replace("/");
  }
</script>

<Card {title} onsubmit={() => accepting.run(accept)}>
  {#if invitee.value}
    {#if session.me}<p class="muted">This signs {session.me.name} out of this browser.</p>{/if}
    <label class="field">
      <span>Name</span><input readonly autocomplete="username" value={invitee.value.name} />
    </label>
    <PasswordField label="New password" isNew bind:value={password} />
    <Failure error={accepting.error} />
    <Button type="submit" variant="primary" disabled={accepting.running}>Save and sign in</Button>
    <ProviderButton {invitation} />
  {:else if invitee.error}
    <Failure error={invitee.error} />
    <a href="/"><u>Sign in</u></a>
  {/if}
</Card>
