<!-- Over the page, so that nothing on it is lost. Its requests go on after the sign-in. -->
<script lang="ts">
  import { session } from "../../state/session.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import SignIn from "./SignIn.svelte";

  let form: SignIn;
</script>

<!-- The user may have signed in from another tab. -->
<svelte:window onfocus={() => attempt(session.load())} />

<Dialog
  title="Your session has ended"
  width={360}
  onclose={() => location.reload()}
  onsubmit={() => form.submit()}
>
  <SignIn bind:this={form} />
</Dialog>
