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
