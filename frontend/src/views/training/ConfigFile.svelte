<!-- The sweep as the file that `tacit sweep` runs. -->
<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import Upload from "@lucide/svelte/icons/upload";
  import { download } from "../../api/transfer";
  import { Task } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Failure from "../../ui/Failure.svelte";
  import type { SweepFile } from "./space";

  const { config, onload }: { config: SweepFile; onload: (file: SweepFile) => Promise<void> } =
    $props();
  const loading = new Task<void>();
  let picker: HTMLInputElement;

  /** With each list on one line. */
  const text = $derived(
    JSON.stringify(config, null, 2).replace(/\[\s+([^\]]*?)\s+\]/g, (_, items: string) => {
      return `[${items.replace(/\s+/g, " ")}]`;
    }),
  );

  async function load() {
    const file = picker.files![0];
    picker.value = "";
    const parsed = await new Response(file).json().catch(() => {
      throw new Error(`${file.name} is not JSON. Choose a sweep's configuration file.`);
    });
    await onload(parsed);
  }

  const save = () => download(`data:application/json,${encodeURIComponent(text)}%0A`, "sweep.json");
</script>

<aside class="stack">
  <div class="row">
    <code class="grow muted small">tacit sweep sweep.json</code>
    <Button icon={Upload} label="Open a configuration" onclick={() => picker.click()} />
    <Button icon={Download} label="Download sweep.json" onclick={save} />
  </div>
  <input type="file" accept=".json" hidden bind:this={picker} onchange={() => loading.run(load)} />
  <Failure error={loading.error} />
  <pre class="scroll small" aria-label="Configuration">{text}</pre>
</aside>

<style>
  aside {
    gap: 4px;
    padding: 4px 4px 8px 12px;
    border-radius: 8px;
    background: var(--well);
    contain: size;
  }

  div {
    gap: 0;
  }

  pre {
    margin: 0;
  }
</style>
