import { useRef } from "preact/hooks";
import { type Question, useTable } from "../table";
import { useHeldFocus } from "./heldFocus";

export function Dialog({ question }: { question: Question }) {
  const { t, ask } = useTable();
  const dialog = useRef<HTMLDivElement>(null);
  useHeldFocus(dialog);
  const agree = () => {
    question.then?.();
    ask(null);
  };
  return (
    <div class="backdrop" onKeyDown={(event) => event.key === "Escape" && ask(null)}>
      <div ref={dialog} class="dialog paper" role="alertdialog" aria-modal="true" aria-label={question.text}>
        <p>{question.text}</p>
        <div class="row">
          <button type="button" class="button main" data-once onClick={() => ask(null)}>
            {t("cancel")}
          </button>
          <button type="button" class="button" data-once data-action={question.action} onClick={agree}>
            {question.yes}
          </button>
        </div>
      </div>
    </div>
  );
}
