<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import CircleX from "@lucide/svelte/icons/circle-x";

  /** `partly` marks a supported split with classes that cannot be told apart. */
  const { supported, partly = false }: { supported: boolean; partly?: boolean } = $props();
  const Icon = $derived(supported ? (partly ? CircleAlert : CircleCheck) : CircleX);
  const tone = $derived(supported ? (partly ? "warn" : "good") : "bad");
</script>

<Icon size={16} color="var(--{tone})" aria-hidden="true" />
