<!-- It stands in for the wanted page, so the address stays and that page follows. -->
<script lang="ts">
  import { session } from "../state/session.svelte";
  import Card from "../views/sign-in/Card.svelte";
  import SignIn from "../views/sign-in/SignIn.svelte";

  let form: SignIn;
</script>

<Card title={session.lab ? "Sign in" : "You are not signed in"} onsubmit={() => form.submit()}>
  <SignIn bind:this={form} />
</Card>
