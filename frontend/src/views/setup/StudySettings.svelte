<script lang="ts">
  import Sliders from "@lucide/svelte/icons/sliders-horizontal";
  import type { StudySettings } from "../../api/types";
  import { useStudy } from "../../state/study.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import ColumnChooser from "../../ui/ColumnChooser.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { counted } from "../../ui/format";

  const workspace = useStudy();
  const { features, attributes, scaling, width } = $derived(workspace.study);
  let settings = $state.raw<StudySettings>();

  const close = () => (settings = undefined);
</script>

<Button
  icon={Sliders}
  variant="quiet"
  onclick={() => (settings = { features, attributes, scaling, width })}
>
  {counted(features.length, "feature")}, {counted(attributes.length, "attribute")}
</Button>

{#if settings}
  <Dialog
    title="Features and attributes"
    width={820}
    onclose={close}
    onsubmit={() => attempt(workspace.document.change(settings!).then(close))}
  >
    <ColumnChooser columns={workspace.table.columns} bind:settings />
    {#snippet footer()}
      <Button onclick={close}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!settings?.features.length}>Apply</Button>
    {/snippet}
  </Dialog>
{/if}
