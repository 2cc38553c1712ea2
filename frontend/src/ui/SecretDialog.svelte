<!-- Hands over a link or token that the server cannot show again. -->
<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Copy from "@lucide/svelte/icons/copy";
  import type { Snippet } from "svelte";
  import { attempt } from "../state/toasts.svelte";
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";

  interface Props {
    title: string;
    secret: string;
    onclose: () => void;
    children: Snippet;
  }

  const { title, secret, onclose, children }: Props = $props();
  let copied = $state(false);

  const copy = () => attempt(navigator.clipboard.writeText(secret).then(() => (copied = true)));
</script>

<Dialog {title} width={560} {onclose} onsubmit={onclose}>
  <p>{@render children()} It is shown only this once.</p>
  <div class="row">
    <input
      readonly
      class="grow"
      aria-label={title}
      value={secret}
      onfocus={(event) => event.currentTarget.select()}
    />
    <!-- Browsers keep the clipboard from pages without HTTPS. -->
    {#if isSecureContext}
      <Button icon={copied ? Check : Copy} onclick={copy}>{copied ? "Copied" : "Copy"}</Button>
    {/if}
  </div>
  {#snippet footer()}<Button type="submit" variant="primary">Done</Button>{/snippet}
</Dialog>
