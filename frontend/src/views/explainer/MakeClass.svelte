<!-- Turns group A into a class of the knowledge tree. -->
<script lang="ts">
  import GitBranchPlus from "@lucide/svelte/icons/git-branch-plus";
  import { useStudy } from "../../state/study.svelte";
  import { attempt } from "../../state/toasts.svelte";
  import Button from "../../ui/Button.svelte";
  import { counted } from "../../ui/format";
  import Popover from "../../ui/Popover.svelte";

  const workspace = useStudy();
  let name = $state("");

  async function make(close: () => void) {
    await workspace.document.draw(workspace.rowsA, name.trim());
    name = "";
    close();
  }
</script>

<Popover>
  {#snippet trigger(opens)}
    <Button icon={GitBranchPlus} variant="quiet" screenOnly {...opens}>Make A a class</Button>
  {/snippet}
  {#snippet children(close)}
    <form class="stack" onsubmit={(event) => (event.preventDefault(), attempt(make(close)))}>
      <p>
        Take these {counted(workspace.rowsA.length, "row")} out of their classes, into a new one.
      </p>
      <!-- As markup, autofocus would also claim the page's focus when a selection is made. -->
      <input
        aria-label="Name of the new class"
        placeholder="Name"
        maxlength="200"
        {@attach (self) => void (self.autofocus = true)}
        bind:value={name}
      />
      <Button type="submit" variant="primary">Make the class</Button>
    </form>
  {/snippet}
</Popover>
