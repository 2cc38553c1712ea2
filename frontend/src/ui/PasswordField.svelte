<script lang="ts">
  import Eye from "@lucide/svelte/icons/eye";
  import Button from "./Button.svelte";

  interface Props {
    label: string;
    value: string;
    isNew?: boolean;
  }

  let { label, value = $bindable(), isNew = false }: Props = $props();
  const id = $props.id();
  const SHORTEST = 12;
  let shown = $state(false);
</script>

<div class="field">
  <label for={id}>{label}{isNew ? `, of ${SHORTEST} characters or more` : ""}</label>
  <div class="row">
    <input
      {id}
      required
      class="grow"
      type={shown ? "text" : "password"}
      autocomplete={isNew ? "new-password" : "current-password"}
      spellcheck="false"
      minlength={isNew ? SHORTEST : undefined}
      bind:value
    />
    {#if isNew}
      <Button icon={Eye} label="Show" pressed={shown} onclick={() => (shown = !shown)} />
    {/if}
  </div>
</div>
