<script lang="ts">
  import { api, ok } from "../api/client";
  import type { Schemas } from "../api/types";
  import { tracking } from "../state/task.svelte";
  import Notice from "../ui/Notice.svelte";
  import SecretDialog from "../ui/SecretDialog.svelte";
  import SettingsPage from "../ui/SettingsPage.svelte";
  import Invite from "../views/users/Invite.svelte";
  import UserTable from "../views/users/UserTable.svelte";

  const load = () => ok(api.GET("/api/v1/users"));
  const users = tracking(load);
  let invitation = $state.raw<Schemas["InvitationOut"]>();

  function onchange(issued?: Schemas["InvitationOut"]) {
    invitation = issued;
    users.run(load);
  }
</script>

<SettingsPage title="Users" width={1000}>
  {#if users.error}
    <Notice error={users.error} />
  {:else if users.value}
    <Invite oninvite={onchange} />
    <UserTable users={users.value} {onchange} />
  {/if}
</SettingsPage>

{#if invitation}
  <SecretDialog
    title="Link for {invitation.user.name}"
    secret={invitation.link}
    onclose={() => (invitation = undefined)}
  >
    Send it privately: whoever opens it within {invitation.days} days gets the account.
  </SecretDialog>
{/if}
