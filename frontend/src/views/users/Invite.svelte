<script lang="ts">
  import { api, ok } from "../../api/client";
  import type { Schemas } from "../../api/types";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Failure from "../../ui/Failure.svelte";

  const { oninvite }: { oninvite: (invitation: Schemas["InvitationOut"]) => void } = $props();
  const inviting = new Task<void>();
  let name = $state("");

  async function invite() {
    oninvite(await ok(api.POST("/api/v1/users", { body: { name: name.trim() } })));
    name = "";
  }
</script>

<section aria-label="Invite">
  <h2>Invite someone</h2>
  <form class="row" onsubmit={(event) => (event.preventDefault(), inviting.run(invite))}>
    <label class="field grow">
      <span>The name or e-mail address that they will sign in with</span>
      <input required maxlength="100" autocomplete="off" bind:value={name} />
    </label>
    <Button type="submit" variant="primary" disabled={inviting.running}>Create link</Button>
  </form>
  <Failure error={inviting.error} />
</section>
