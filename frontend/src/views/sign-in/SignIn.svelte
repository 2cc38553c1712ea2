<!-- The inside of a sign-in form, whose owner calls `submit`. -->
<script lang="ts">
  import { api, ok } from "../../api/client";
  import { session } from "../../state/session.svelte";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Failure from "../../ui/Failure.svelte";
  import PasswordField from "../../ui/PasswordField.svelte";
  import ProviderButton from "./ProviderButton.svelte";

  let name = $state(session.me?.name ?? "");
  let password = $state("");
  const signingIn = new Task<void>();

  export const submit = () =>
    signingIn.run(async () => {
      session.enter(await ok(api.POST("/api/v1/session", { body: { name, password } })));
    });
</script>

{#if !session.lab}
  <p>
    Open the link that <code>tacit up</code> printed when it started, or <code>lab.link</code> in Python.
  </p>
{:else}
  <label class="field">
    <span>Name</span>
    <input
      required
      autocomplete="username"
      autocapitalize="none"
      bind:value={name}
      {@attach (self) => self.focus()}
    />
  </label>
  <PasswordField label="Password" bind:value={password} />
  <Failure error={signingIn.error} />
  <Button type="submit" variant="primary" disabled={signingIn.running}>Sign in</Button>
  <ProviderButton />
  <p class="muted small">For an account, or a forgotten password, ask an admin for a link.</p>
{/if}
