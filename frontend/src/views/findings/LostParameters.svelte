<script lang="ts">
  import { useAddress } from "../../state/address/address.svelte";
  import Banner from "../../ui/Banner.svelte";
  import Button from "../../ui/Button.svelte";

  const address = useAddress();
  const list = new Intl.ListFormat("en");
</script>

{#if address.lost.length}
  <Banner label="Address">
    This view is restored without its {list.format(address.lost.map((name) => `“${name}”`))}: the
    address is damaged there, or names something that is no longer here.
    {#snippet actions()}<Button onclick={() => (address.lost = [])}>Dismiss</Button>{/snippet}
  </Banner>
{/if}
