import { useRef, useState } from "preact/hooks";
import { useTable } from "../table";

/** Some text with a button that copies it. Where the clipboard is closed, the button selects it. */
export function Copy({ label, text }: { label: string; text: string }) {
  const { t } = useTable();
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState({ text: "", key: "copy" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, key: "copy.done" });
    } catch {
      field.current?.select();
      setOutcome({ text, key: "copy.by_hand" });
    }
  };
  return (
    <div class="copy">
      <p class="heading" aria-hidden="true">
        {label}
      </p>
      {text.includes("\n") ? (
        <textarea readOnly rows={1} wrap="off" ref={field} value={text} aria-label={label} />
      ) : (
        <input type="text" readOnly ref={field} value={text} aria-label={label} />
      )}
      <button type="button" class="button" onClick={() => void copy()}>
        {t(outcome.text === text ? outcome.key : "copy")}
      </button>
    </div>
  );
}
