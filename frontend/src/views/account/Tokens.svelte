<script lang="ts">
  import Trash from "@lucide/svelte/icons/trash";
  import { api, at, ok } from "../../api/client";
  import type { Schemas } from "../../api/types";
  import { Task, tracking } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Confirm, { type Deletion } from "../../ui/Confirm.svelte";
  import Failure from "../../ui/Failure.svelte";
  import { ago } from "../../ui/format";
  import SecretDialog from "../../ui/SecretDialog.svelte";

  const load = () => ok(api.GET("/api/v1/me/tokens"));
  const tokens = tracking(load);
  const creating = new Task<string>();
  let name = $state("");
  let days = $state<number | null>(90);
  let deletion = $state<Deletion>();

  const day = (moment: string) =>
    new Date(moment).toLocaleDateString(undefined, { dateStyle: "medium" });

  async function create() {
    const { token } = await ok(api.POST("/api/v1/me/tokens", { body: { name, days } }));
    name = "";
    tokens.run(load);
    return token;
  }

  function askToRevoke({ id: token_id, name }: Schemas["TokenOut"]) {
    deletion = {
      title: `Delete the token “${name}”?`,
      consequence: "Programs that use it stop working.",
      perform: () =>
        ok(api.DELETE("/api/v1/me/tokens/{token_id}", at({ token_id }))).then(() =>
          tokens.run(load),
        ),
    };
  }
</script>

<section aria-label="API tokens">
  <h2>API tokens</h2>
  <p class="muted">
    A program with a token can do whatever you can:<br />
    <code>tacit.connect("{location.origin}", token)</code>
  </p>
  <form class="row" onsubmit={(event) => (event.preventDefault(), creating.run(create))}>
    <label class="field grow">
      <span>What it is for</span><input required maxlength="200" bind:value={name} />
    </label>
    <label class="field">
      <span>Expires</span>
      <select bind:value={days}>
        {#each [7, 30, 90, 365] as value (value)}<option {value}>In {value} days</option>{/each}
        <option value={null}>Never</option>
      </select>
    </label>
    <Button type="submit" disabled={creating.running}>Create token</Button>
  </form>
  <Failure error={creating.error ?? tokens.error} />
  {#if tokens.value?.length}
    <table>
      <thead><tr><th>For</th><th>Created</th><th colspan="2">Expires</th></tr></thead>
      <tbody>
        {#each tokens.value as token (token.id)}
          <tr>
            <td class="clip name">{token.name}</td>
            <td>{ago(token.created_at)}</td>
            <td>{token.expires_at ? day(token.expires_at) : "never"}</td>
            <td class="number">
              <Button icon={Trash} label="Delete {token.name}" onclick={() => askToRevoke(token)} />
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</section>

{#if creating.value}
  <SecretDialog title="Your new token" secret={creating.value} onclose={() => creating.clear()}>
    Keep it as you would a password.
  </SecretDialog>
{/if}
<Confirm bind:deletion />

<style>
  .name {
    width: 50%;
    max-width: 0;
  }
</style>
