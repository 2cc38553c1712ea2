<script lang="ts">
  import Sliders from "@lucide/svelte/icons/sliders-horizontal";
  import type { StudySettings } from "../../api/types";
  import { useStudy } from "../../state/study.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import Caution from "../../ui/Caution.svelte";
  import ColumnChooser from "../../ui/ColumnChooser.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { counted } from "../../ui/format";

  const workspace = useStudy();
  const { document: edits } = workspace;
  const { features, attributes, scaling, width } = $derived(workspace.study);
  const present = $derived({ features, attributes, scaling, width });
  let settings = $state.raw<StudySettings>();
  /** The settings as they were when the dialog opened. */
  let seen = $state("");

  const open = () => ([settings, seen] = [present, JSON.stringify(present)]);
  const close = () => (settings = undefined);
</script>

<Button icon={Sliders} variant="quiet" onclick={open}>
  {counted(features.length, "feature")}, {counted(attributes.length, "attribute")}
</Button>

{#if settings}
  <Dialog
    title="Features and attributes"
    width={820}
    onclose={close}
    onsubmit={() => attempt(edits.change(settings!).then(close))}
  >
    {#if !edits.readonly && seen !== JSON.stringify(present)}
      <Caution role="alert">
        These settings were changed elsewhere just now. Applying yours replaces that change.
      </Caution>
    {/if}
    <ColumnChooser columns={workspace.table.columns} readonly={edits.readonly} bind:settings />
    {#snippet footer()}
      <Button onclick={close}>{edits.readonly ? "Done" : "Cancel"}</Button>
      {#if !edits.readonly}
        <Button type="submit" variant="primary" disabled={!settings?.features.length}>Apply</Button>
      {/if}
    {/snippet}
  </Dialog>
{/if}
