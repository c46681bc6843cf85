/** Keys that edit or select text when Ctrl or Command is held. */
const EDITING = /^([acvxyz]|Arrow\w+|Backspace|Delete|Insert|Home|End|Enter)$/i;

/** Whether an element takes typed text. */
export function isField(element: EventTarget | null | undefined): boolean {
  return element instanceof Element && element.matches('textarea, input:is([type="text"], [type="number"])');
}

/**
 * Whether a key press on the board is the notebook's. A plain key never is: `d d` would delete the cell.
 * Nor is what a field uses, where Alt types a letter on many keyboards.
 */
export function isForNotebook(event: KeyboardEvent): boolean {
  const isCommand = event.ctrlKey || event.metaKey;
  if (/^F\d+$/.test(event.key)) return true;
  if (isField(event.composedPath()[0])) return isCommand && !event.altKey && !EDITING.test(event.key);
  return isCommand || event.altKey || (event.shiftKey && event.key === "Enter");
}

/** Keeps Jupyter from taking the board's keys. It sees them come from the shadow host, and looks at that. */
export function guardShortcuts(host: HTMLElement): () => void {
  const decide = (event: KeyboardEvent) => {
    if (event.composedPath().includes(host))
      host.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event));
  };
  window.addEventListener("keydown", decide, true); // before any listener of the notebook's
  return () => window.removeEventListener("keydown", decide, true);
}
