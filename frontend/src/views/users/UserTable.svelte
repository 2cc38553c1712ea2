<script lang="ts">
  import { api, at, ok } from "../../api/client";
  import type { Schemas } from "../../api/types";
  import { session } from "../../state/session.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Confirm, { type Deletion } from "../../ui/Confirm.svelte";

  type User = Schemas["ListedUser"];

  interface Props {
    users: User[];
    onchange: (invitation?: Schemas["InvitationOut"]) => void;
  }

  const { users, onchange }: Props = $props();
  const GB = 1e9;
  let deletion = $state<Deletion>();

  async function change({ id: user_id }: User, body: Partial<Schemas["UserChange"]>) {
    await attempt(ok(api.PATCH("/api/v1/users/{user_id}", { ...at({ user_id }), body })));
    if (user_id === session.me?.id) await session.load();
    onchange();
  }

  function setQuota(user: User, field: HTMLInputElement) {
    if (!field.reportValidity()) return;
    change(user, { quota_bytes: field.value ? Math.round(field.valueAsNumber * GB) : null });
  }

  const reset = ({ id: user_id }: User) =>
    ok(api.POST("/api/v1/users/{user_id}/reset", at({ user_id }))).then(onchange);

  const withdraw = ({ id: user_id }: User) =>
    ok(api.DELETE("/api/v1/users/{user_id}", at({ user_id }))).then(() => onchange());

  function ask(verb: string, user: User, consequence: string, perform: () => Promise<void>) {
    deletion = { verb, title: `${verb} “${user.name}”?`, consequence, perform };
  }

  const askToReset = (user: User) =>
    ask("Reset", user, "A new link replaces their password, sessions and tokens.", () =>
      reset(user),
    );

  const askToDisable = (user: User) =>
    ask("Disable", user, "Their work stays. Their sessions and tokens end.", () =>
      change(user, { disabled: true }),
    );
</script>

<section aria-label="Users">
  <table>
    <thead>
      <tr>
        <th>Name</th><th>Status</th><th>Admin</th><th class="number">Stored (GB)</th><th
          colspan="2"
        >
          Quota (GB)
        </th>
      </tr>
    </thead>
    <tbody>
      {#each users as user (user.id)}
        <tr class={{ muted: user.disabled }}>
          <th scope="row" class="clip">{user.name}</th>
          <td>{user.disabled ? "Disabled" : user.invited ? "Invited" : "Active"}</td>
          <td>
            <!-- It shows what the server has, which may refuse the change. -->
            <input
              type="checkbox"
              aria-label="Admin"
              checked={user.admin}
              onclick={(event) => (event.preventDefault(), change(user, { admin: !user.admin }))}
            />
          </td>
          <td class="number">{(user.used_bytes / GB).toFixed(2)}</td>
          <td>
            <input
              type="number"
              min="0"
              max="1000000"
              step="any"
              aria-label="Quota in GB"
              placeholder="default"
              value={user.quota_bytes === null ? "" : user.quota_bytes / GB}
              onchange={(event) => setQuota(user, event.currentTarget)}
            />
          </td>
          <td class="number">
            {#if user.disabled}
              <Button onclick={() => change(user, { disabled: false })}>Enable</Button>
            {:else if user.invited}
              <Button onclick={() => attempt(reset(user))}>New link</Button>
              <Button onclick={() => attempt(withdraw(user))}>Withdraw</Button>
            {:else if user.id !== session.me?.id}
              <Button onclick={() => askToReset(user)}>Reset…</Button>
              <Button onclick={() => askToDisable(user)}>Disable…</Button>
            {/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</section>
<Confirm bind:deletion />

<style>
  tbody th {
    width: 35%;
    max-width: 0;
    height: 40px;
    font-weight: 500;
  }

  [type="number"] {
    width: 96px;
  }
</style>
