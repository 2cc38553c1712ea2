<script lang="ts">
  import UserMinus from "@lucide/svelte/icons/user-minus";
  import { api, at, ok } from "../../api/client";
  import type { Project, Role, Schemas } from "../../api/types";
  import { session } from "../../state/session.svelte";
  import { Task, tracking } from "../../state/task.svelte";
  import Button from "../../ui/Button.svelte";
  import Confirm, { type Deletion } from "../../ui/Confirm.svelte";
  import Dialog from "../../ui/Dialog.svelte";
  import Failure from "../../ui/Failure.svelte";

  type Member = Schemas["MemberOut"];

  interface Props {
    project: Project;
    /** Must load the project again, for the user's own role may have changed. The list follows. */
    onchange: () => void;
    onleave: () => void;
    onclose: () => void;
  }

  const { project, onchange, onleave, onclose }: Props = $props();
  const MEMBERS = "/api/v1/projects/{project_id}/members";
  const MEMBER = "/api/v1/projects/{project_id}/members/{user_id}";
  const ROLES: Role[] = ["viewer", "editor", "owner"];
  const id = $props.id();

  const here = $derived(at({ project_id: project.id }));
  const owns = $derived(project.role === "owner");
  const members = tracking(() => ok(api.GET(MEMBERS, here)));
  const candidates = tracking(() =>
    owns ? ok(api.GET("/api/v1/projects/{project_id}/candidates", here)) : undefined,
  );
  const changing = new Task<void>();
  let newcomer = $state({ name: "", role: "editor" as Role });
  let deletion = $state<Deletion>();

  const of = (user_id: string) => at({ project_id: project.id, user_id });
  const change = (request: Parameters<typeof ok>[0]) =>
    changing.run(() => ok(request).then(onchange));

  async function add() {
    await change(api.POST(MEMBERS, { ...here, body: newcomer }));
    if (!changing.error) newcomer.name = "";
  }

  async function setRole(member: Member, field: HTMLSelectElement) {
    await change(api.PATCH(MEMBER, { ...of(member.user_id), body: { role: field.value as Role } }));
    if (changing.error) field.value = member.role;
  }

  function askToLeave() {
    deletion = {
      verb: "Leave",
      title: `Leave “${project.name}”?`,
      consequence: "Your work stays in it, and only an owner can add you again.",
      perform: () => changing.run(() => ok(api.DELETE(MEMBER, of(session.me!.id))).then(onleave)),
    };
  }
</script>

{#snippet roles()}
  {#each ROLES as role (role)}<option>{role}</option>{/each}
{/snippet}

<Dialog title="Members of “{project.name}”" width={480} {onclose} onsubmit={add}>
  {#if owns}
    <div class="row">
      <input
        required
        class="grow"
        list={id}
        autocomplete="off"
        aria-label="Name of a user"
        placeholder="Name of a user"
        bind:value={newcomer.name}
      />
      <datalist {id}>
        {#each candidates.value ?? [] as name (name)}<option>{name}</option>{/each}
      </datalist>
      <select aria-label="Their role" bind:value={newcomer.role}>{@render roles()}</select>
      <Button type="submit" variant="primary">Add</Button>
    </div>
  {/if}
  <Failure error={changing.error ?? members.error} />
  <ul>
    {#each members.value ?? [] as member (member.user_id)}
      <li class="row">
        <span class="clip">{member.name}</span>
        <span class="muted grow">
          {member.disabled ? "disabled" : member.invited ? "invited" : ""}
        </span>
        {#if owns}
          <select
            aria-label="Role of {member.name}"
            value={member.role}
            onchange={(event) => setRole(member, event.currentTarget)}
          >
            {@render roles()}
          </select>
          <Button
            icon={UserMinus}
            label="Remove {member.name}"
            disabled={member.user_id === session.me?.id}
            onclick={() => change(api.DELETE(MEMBER, of(member.user_id)))}
          />
        {:else}
          <span class="muted">{member.role}</span>
        {/if}
      </li>
    {/each}
  </ul>
  <p class="muted small">
    Viewers explore, and change nothing that others see. Editors change the work. Owners also manage
    the project and its members.
  </p>
  {#snippet footer()}
    <Button onclick={askToLeave}>Leave project…</Button>
    <span class="grow"></span>
    <Button onclick={onclose}>Done</Button>
  {/snippet}
</Dialog>
<Confirm bind:deletion />

<style>
  li {
    height: 34px;
  }
</style>
