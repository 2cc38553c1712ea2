<!-- Downloads the nearest element around it that has a `data-chart` title. -->
<script lang="ts">
  import ImageDown from "@lucide/svelte/icons/image-down";
  import { download } from "../../api/transfer";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../Button.svelte";
  import Popover from "../Popover.svelte";
  import { figuresOf, pngUrl, svgUrl } from "./figure";

  const FORMATS = { svg: svgUrl, png: pngUrl };

  async function save(within: HTMLElement, format: keyof typeof FORMATS) {
    const [figure] = await figuresOf([within.closest<HTMLElement>("[data-chart]")!]);
    download(await FORMATS[format](figure), `${figure.title}.${format}`);
  }
</script>

<Popover width={150}>
  {#snippet trigger(opens)}<Button
      icon={ImageDown}
      label="Download as an image"
      {...opens}
    />{/snippet}
  {#snippet children(close)}
    {#each ["svg", "png"] as const as format (format)}
      <Button onclick={({ currentTarget }) => (close(), attempt(save(currentTarget, format)))}>
        Download {format.toUpperCase()}
      </Button>
    {/each}
  {/snippet}
</Popover>
