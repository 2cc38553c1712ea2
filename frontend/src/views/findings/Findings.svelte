<!-- The project's findings, their report, and the way to add this view to them. -->
<script lang="ts">
  import Bookmark from "@lucide/svelte/icons/bookmark";
  import BookmarkPlus from "@lucide/svelte/icons/bookmark-plus";
  import type { Schemas } from "../../api/types";
  import { useAddress } from "../../state/address/address.svelte";
  import Button from "../../ui/Button.svelte";
  import { figuresOf, outermostCharts, pngUrl } from "../../ui/figure/figure";
  import FindingForm, { type Words } from "./FindingForm.svelte";
  import FindingList from "./FindingList.svelte";

  type Shared = Pick<Schemas["NewStudyFinding"], "name" | "note" | "state" | "figures">;

  interface Props {
    projectId: string;
    /** The open study or experiment. */
    sourceId: string;
    editable: boolean;
    /** Why the view cannot be saved as it is now. */
    obstacle?: string;
    /** Adds what is the workspace's own, and sends it all. */
    send: (shared: Shared) => Promise<unknown>;
  }

  const { projectId, sourceId, editable, obstacle, send }: Props = $props();
  const address = useAddress();
  let open = $state<"form" | "list">();

  async function save(words: Words) {
    const figures = (await figuresOf(outermostCharts())).map(async (figure) => ({
      title: figure.title,
      png: (await pngUrl(figure)).split(",")[1],
    }));
    await send({ ...words, state: address.state, figures: await Promise.all(figures) });
    open = "list";
  }
</script>

{#if editable}
  <Button icon={BookmarkPlus} label="Save a finding" onclick={() => (open = "form")} />
{/if}
<Button icon={Bookmark} variant="quiet" onclick={() => (open = "list")}>Findings</Button>

{#if open === "form"}
  <FindingForm title="Save a finding" {obstacle} {save} onclose={() => (open = undefined)}>
    It keeps this view's figures, numbers and settings as they are now.
  </FindingForm>
{:else if open === "list"}
  <FindingList {projectId} {sourceId} {editable} onclose={() => (open = undefined)} />
{/if}
