// Doing for a key that had to wait what the browser would have done for it.

const TEXT = "input:not([type=checkbox]), textarea";

/** Whether keys are its own. One in a dialog that has just closed keeps the focus for a moment. */
export function isField(element) {
  return element.matches(`${TEXT}, select`) && !element.closest("dialog:not([open])");
}

export function typeInto(element, key) {
  const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
  if (!element.dispatchEvent(event)) return;
  if (key === "Escape") {
    const dialog = document.querySelector("dialog[open]");
    return dialog ? dialog.close() : element.blur();
  }
  if (!element.matches(TEXT)) return (key === "Enter" || key === " ") && element.click();
  // Unlike setting a value, these count as the user's own typing, so the field reports a change.
  if (key === "Backspace") return document.execCommand("delete");
  if ([...key].length === 1) return document.execCommand("insertText", false, key);
  if (key !== "Enter") return;
  return element.matches("input") ? element.form?.requestSubmit() : document.execCommand("insertLineBreak");
}
