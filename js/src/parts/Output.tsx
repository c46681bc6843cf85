import { useLayoutEffect, useRef } from "preact/hooks";
import { useTable } from "../table";

/** Under the board: what a user's bot has printed, and the tracebacks of observers. It keeps to its end. */
export function Output() {
  const { view, t, send } = useTable();
  const text = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => text.current?.scrollTo({ top: text.current.scrollHeight }), [view.output]);
  if (!view.output) return null;
  return (
    <section class="output paper" aria-label={t("output")}>
      <pre ref={text} tabIndex={0}>
        {view.output}
      </pre>
      <button type="button" class="button quiet" onClick={() => send({ type: "clear_output" })}>
        {t("output.clear")}
      </button>
    </section>
  );
}
