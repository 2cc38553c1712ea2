<script lang="ts">
  import Bookmark from "@lucide/svelte/icons/bookmark";
  import Download from "@lucide/svelte/icons/download";
  import Pencil from "@lucide/svelte/icons/pencil";
  import Trash from "@lucide/svelte/icons/trash";
  import { untrack } from "svelte";
  import { api, at, ok } from "../../api/client";
  import { download } from "../../api/transfer";
  import type { Schemas } from "../../api/types";
  import { following } from "../../state/live.svelte";
  import Button from "../../ui/Button.svelte";
  import Confirm, { type Deletion } from "../../ui/Confirm.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import { ago, counted } from "../../ui/format";
  import Notice from "../../ui/Notice.svelte";
  import FindingForm, { type Words } from "./FindingForm.svelte";

  type Finding = Schemas["FindingSummary"];

  interface Props {
    projectId: string;
    sourceId: string;
    editable: boolean;
    onclose: () => void;
  }

  const { projectId: project_id, sourceId, editable, onclose }: Props = $props();
  const findings = following(
    untrack(() => project_id),
    ["findings"],
    () => ok(api.GET("/api/v1/projects/{project_id}/findings", at({ project_id }))),
  );
  /** Where the user has overruled which findings the report holds. */
  const ticked = $state<Record<string, boolean>>({});
  let editing = $state.raw<Finding>();
  let deletion = $state<Deletion>();

  const isHere = (finding: Finding) => (finding.study_id ?? finding.experiment_id) === sourceId;
  const inReport = (finding: Finding) => ticked[finding.id] ?? isHere(finding);
  const all = $derived(findings.value ?? []);
  const listed = $derived([...all.filter(isHere), ...all.filter((each) => !isHere(each))]);
  const reported = $derived(listed.filter(inReport));

  function linkTo({ id, study_id, experiment_id }: Finding) {
    if (study_id) return `/studies/${study_id}?finding=${id}`;
    return experiment_id && `/experiments/${experiment_id}?finding=${id}`;
  }

  async function edit(words: Words) {
    const body = { ...words, begun_from: editing!.note };
    const request = { ...at({ finding_id: editing!.id }), body };
    await ok(api.PATCH("/api/v1/findings/{finding_id}", request));
    editing = undefined;
  }

  function remove({ id: finding_id, name }: Finding) {
    deletion = {
      title: `Delete “${name}”?`,
      consequence: "Its note, figures and numbers go with it.",
      perform: () => ok(api.DELETE("/api/v1/findings/{finding_id}", at({ finding_id }))),
    };
  }

  function downloadReport() {
    const search = new URLSearchParams(reported.map(({ id }) => ["finding", id]));
    download(`/api/v1/projects/${project_id}/report?${search}`);
  }
</script>

<Dialog title="Findings" width={680} {onclose}>
  {#if findings.error}
    <Notice error={findings.error} />
  {:else if !findings.value}
    <Notice busy />
  {:else if !listed.length}
    <Notice icon={Bookmark} title="No findings yet">
      <p>A finding is a view that an editor has saved with a note, to open again or to report.</p>
    </Notice>
  {:else}
    <ul>
      {#each listed as finding (finding.id)}
        {const { id, name, note, source, author, created_at, figures } = $derived(finding)}
        {const href = $derived(linkTo(finding))}
        <li class="row">
          <input
            type="checkbox"
            aria-label="Report “{name}”"
            bind:checked={() => inReport(finding), (on) => (ticked[id] = on)}
          />
          {#if figures.length}<img
              src="/api/v1/figures/{figures[0].id}"
              alt=""
              loading="lazy"
            />{/if}
          <div class="grow">
            <h3 class="clip">
              {#if href}<a {href}>{name}</a>{:else}{name}{/if}
            </h3>
            <p class="muted small clip">
              {source}{href ? "" : " (deleted)"} · {author} · {ago(created_at)}
            </p>
            <p class="note">{note}</p>
          </div>
          {#if editable}
            <Button icon={Pencil} label="Edit “{name}”" onclick={() => (editing = finding)} />
            <Button icon={Trash} label="Delete “{name}”" onclick={() => remove(finding)} />
          {/if}
        </li>
      {/each}
    </ul>
  {/if}
  {#snippet footer()}
    <span class="muted grow">
      One HTML file of {counted(reported.length, "finding")}, which opens offline.
    </span>
    <Button icon={Download} variant="primary" disabled={!reported.length} onclick={downloadReport}>
      Download report
    </Button>
  {/snippet}
</Dialog>

{#if editing}
  <FindingForm
    title="Edit a finding"
    initial={editing}
    save={edit}
    onclose={() => (editing = undefined)}
  >
    Its figures, numbers and settings stay as they were saved.
  </FindingForm>
{/if}
<Confirm bind:deletion />

<style>
  li {
    padding: 8px 0;
  }

  li + li {
    border-top: 1px solid var(--rule);
  }

  img {
    width: 112px;
    height: 72px;
    border: 1px solid var(--rule);
    border-radius: 4px;
    object-fit: contain;
  }

  a {
    color: var(--accent);
  }

  .note {
    max-height: 7em;
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
