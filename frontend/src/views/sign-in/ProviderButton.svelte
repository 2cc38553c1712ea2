<script lang="ts">
  import { session } from "../../state/session.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";

  const { invitation }: { invitation?: string } = $props();
</script>

{#if session.provider}
  <Button onclick={() => attempt(session.goToProvider(invitation))}>
    Continue with {session.provider}
  </Button>
{/if}
