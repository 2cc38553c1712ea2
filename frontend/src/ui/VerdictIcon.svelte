<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import CircleMinus from "@lucide/svelte/icons/circle-minus";
  import CircleX from "@lucide/svelte/icons/circle-x";

  interface Props {
    /** Null for what cannot be tested. */
    supported: boolean | null;
    /** Marks a supported split with classes that cannot be told apart. */
    partly?: boolean;
  }

  const { supported, partly = false }: Props = $props();
  const [Icon, tone] = $derived.by(() => {
    if (supported === null) return [CircleMinus, "muted"] as const;
    if (!supported) return [CircleX, "bad"] as const;
    return partly ? ([CircleAlert, "warn"] as const) : ([CircleCheck, "good"] as const);
  });
</script>

<Icon size={16} color="var(--{tone})" aria-hidden="true" />
