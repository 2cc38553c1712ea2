<!-- The three ways to add models. -->
<script lang="ts">
  import FlaskConical from "@lucide/svelte/icons/flask-conical";
  import Plus from "@lucide/svelte/icons/plus";
  import Upload from "@lucide/svelte/icons/upload";
  import { useExperiment } from "../../state/experiment/workspace.svelte";
  import Button from "../../ui/Button.svelte";

  const workspace = useExperiment();
</script>

<div class="row">
  <Button icon={Upload} onclick={() => (workspace.adding = { by: "import" })}>Import</Button>
  <Button icon={Plus} onclick={() => (workspace.adding = { by: "training" })}>Train</Button>
  <Button
    icon={FlaskConical}
    variant="primary"
    onclick={() => (workspace.adding = { by: "sweep" })}
  >
    Sweep
  </Button>
</div>

<style>
  div {
    flex: none;
    color: var(--text);
  }
</style>
