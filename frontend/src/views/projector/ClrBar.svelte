<script lang="ts">
  import { nodeOf } from "../../state/picture";
  import { useStudy } from "../../state/study.svelte";
  import Button from "../../ui/Button.svelte";
  import { percent } from "../../ui/format";
  import Popover from "../../ui/Popover.svelte";
  import Spinner from "../../ui/Spinner.svelte";
  import VerdictIcon from "../../ui/VerdictIcon.svelte";
  import { describeSplit } from "../../ui/verdicts";

  const workspace = useStudy();
  const { verdict, evidence, study } = $derived(workspace);
</script>

<div class="bar row">
  <label
    class="row grow"
    title="Classification Loss Ratio: how much your classes count against the features"
  >
    <b>CLR</b>
    <input
      class="grow"
      type="range"
      min="0"
      max="100"
      aria-label="CLR"
      bind:value={workspace.clr}
    />
    <output class="number">{workspace.clr}%</output>
  </label>

  <div class="verdict row" role="status" aria-label="Evidence">
    {#if verdict?.splits.length}
      <Popover width={380}>
        {#snippet trigger(opens)}
          <Button variant="quiet" {...opens}>
            <VerdictIcon supported={verdict.supported} />
            {#if verdict.supported === null}
              <b>Drawn classes cannot be tested</b>
            {:else}
              <b>{verdict.supported ? "The data agrees" : "The data does not agree"}</b>
            {/if}
            {#if verdict.score !== null}
              <span class="small">
                {percent(verdict.score)}, chance {percent(verdict.chance!)}
              </span>{/if}
          </Button>
        {/snippet}
        <p>{verdict.summary}</p>
        {#each verdict.splits as split (split.node)}
          <div class="split">
            <VerdictIcon supported={split.supported} partly={split.confused.length > 0} />
            <p>
              <b>{nodeOf(study, split.node)?.name}, by {split.attribute}</b><br />
              <span class="muted">{describeSplit(split, study.nodes).join(" ")}</span>
            </p>
          </div>
        {/each}
        <p class="muted small">
          A high CLR parts any classes, even shuffled ones. This check ignores the CLR: it predicts
          each row's class from its nearest neighbours in the features alone.
        </p>
      </Popover>
    {:else if verdict || study.nodes.length === 1 || workspace.picture.error}
      <span class="muted">Split the rows to test what you know</span>
    {:else if evidence.error && !evidence.running}
      <span class="muted clip" title={evidence.error.message}>{evidence.error.message}</span>
    {:else}
      <Spinner /><span class="muted">Weighing the evidence…</span>
    {/if}
  </div>
</div>

<style>
  .bar {
    flex: none;
    height: 40px;
    padding: 0 8px 0 12px;
  }

  label {
    max-width: 560px;
  }

  output {
    width: 36px;
    text-align: left;
  }

  b {
    color: var(--text);
    font-weight: 500;
  }

  .verdict {
    flex: none;
    justify-content: flex-end;
    width: 304px;
    margin-left: auto;
  }

  .split {
    display: flex;
    gap: 8px;
  }
</style>
