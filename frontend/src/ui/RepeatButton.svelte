<!-- Trains a model's settings again, to see how much of its score is luck. -->
<script lang="ts">
  import Dices from "@lucide/svelte/icons/dices";
  import { MORE_SEEDS } from "../state/experiment/advice.svelte";
  import type { Model } from "../state/experiment/model";
  import { useExperiment } from "../state/experiment/workspace.svelte";
  import { Task } from "../state/task.svelte";
  import { attempt } from "../state/toasts.svelte";
  import Button from "./Button.svelte";

  const { model, onstarted }: { model: Model; onstarted?: () => void } = $props();
  const workspace = useExperiment();
  const starting = new Task<unknown>();
</script>

{#if workspace.editable && !model.imported}
  <Button
    icon={Dices}
    screenOnly
    title="Train the settings of {model.name} with {MORE_SEEDS} other seeds"
    disabled={starting.running}
    onclick={() => starting.run(() => attempt(workspace.advice.repeat(model).then(onstarted)))}
  >
    Try {MORE_SEEDS} more seeds
  </Button>
{/if}
