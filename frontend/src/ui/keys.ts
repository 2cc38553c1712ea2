/** Whether a key press is meant for a text field or a dialog rather than for a shortcut. */
export function isTyping(event: KeyboardEvent): boolean {
  const fields = "textarea, select, input:not([type=range], [type=checkbox], [type=radio])";
  return Boolean((event.target as Element).closest(`${fields}, dialog`));
}

/** Whether a key press is an Escape that no field, dialog or popover has a use for. */
export const isFreeEscape = (event: KeyboardEvent) =>
  event.key === "Escape" &&
  !isTyping(event) &&
  !document.querySelector("[popover=auto]:popover-open");

export type Step = [right: number, down: number];

const STEPS: Record<string, Step> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Whether a key press belongs to one of the browser's shortcuts. */
export const isModified = (event: KeyboardEvent) => event.ctrlKey || event.metaKey || event.altKey;

/** Where an arrow key points. */
export const stepOf = (event: KeyboardEvent): Step | undefined =>
  isModified(event) ? undefined : STEPS[event.key];
