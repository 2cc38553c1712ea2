<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";

  interface Props extends HTMLButtonAttributes {
    icon?: LucideIcon;
    /** Names a button that shows only an icon. */
    label?: string;
    variant?: "plain" | "primary" | "quiet" | "danger";
    pressed?: boolean;
    /** Whether figures leave it out, as they do any button that shows only an icon. */
    screenOnly?: boolean;
  }

  const { icon: Icon, label, variant, pressed, screenOnly, children, ...rest }: Props = $props();
</script>

<button
  type="button"
  class={[
    variant ?? (children ? "plain" : "quiet"),
    { square: !children, "screen-only": screenOnly ?? !children },
  ]}
  aria-label={label}
  aria-pressed={pressed}
  title={label}
  {...rest}
>
  {#if Icon}<Icon size={15} aria-hidden="true" />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: 28px;
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: 6px;
    white-space: nowrap;
    transition: background 150ms;
  }

  .square {
    width: 28px;
    padding: 0;
  }

  .plain {
    border-color: var(--border);
    background: var(--panel);
  }

  .quiet {
    color: var(--muted);
  }

  .plain:enabled:hover,
  .quiet:enabled:hover {
    background: color-mix(in srgb, var(--rest) 20%, transparent);
    color: var(--text);
  }

  .primary,
  .danger {
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 500;
  }

  .danger {
    background: var(--bad);
  }

  .primary:enabled:hover,
  .danger:enabled:hover {
    filter: brightness(1.1);
  }

  button[type][aria-pressed="true"]:enabled {
    background: color-mix(in srgb, var(--tone, var(--accent)) 16%, transparent);
    color: color-mix(in srgb, var(--tone, var(--accent)) 70%, var(--text));
  }
</style>
