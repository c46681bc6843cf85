import { useState } from "preact/hooks";
import { Tool, UNDO } from "../parts/Controls";
import { Copy } from "../parts/Copy";
import { Icon } from "../parts/Icon";
import type { EditorView } from "../protocol";
import { RulesTool } from "../reference/Reference";
import { useTable } from "../table";
import { EditedBoard } from "./EditedBoard";
import { MarketsPage, PlayerPage, TablePage } from "./Pages";
import { OFF_BOARD, usePicking } from "./picking";

/** The position editor: pieces are moved on the board, and all else is set beside it. */
export function Editor({ editor }: { editor: EditorView }) {
  const { t, send, ask } = useTable();
  const picking = usePicking();
  const { picked } = picking;
  const [page, setPage] = useState<number | "table" | "markets">(editor.current);
  const problems = [editor.refusal, ...editor.problems].filter(Boolean);
  const isPossible = editor.problems.length === 0;
  const start = () => send({ type: "editor", to: "play" });
  const askFirst = () => ask({ text: t("unsaved.ask"), yes: t("go_on"), then: start });
  const canGoOff = picked?.origin && (picked.piece === "assistant" || picked.piece === "neutral");
  const prompt = picked ? (picked.piece === "place" ? "editor.swap" : "editor.put") : "editor.pick";
  return (
    <div class="game editor" onKeyDown={(event) => event.key === "Escape" && picking.pick(null)}>
      <div class="side">
        <section class="choices paper" aria-label={t("editor")}>
          <header>
            <strong>{t("editor")}</strong>
          </header>
          <p aria-live="polite">{t(prompt, { piece: picked?.label ?? "" })}</p>
          {canGoOff ? (
            <button type="button" class="button" onClick={() => picking.put(OFF_BOARD)}>
              {t(`editor.off.${picked.piece}`)}
            </button>
          ) : null}
          {editor.notes?.map((note) => (
            <small key={note}>{note}</small>
          ))}
          {problems.map((problem) => (
            <p key={problem} class="problem" role="alert">
              {problem}
            </p>
          ))}
        </section>
        <section class="drawer paper" aria-label={t("editor.page")}>
          <div class="switch" role="group" aria-label={t("editor.page")}>
            {editor.players.map(({ name }, seat) => (
              <button
                type="button"
                key={seat}
                aria-label={name}
                aria-pressed={page === seat}
                onClick={() => setPage(seat)}
              >
                <Icon symbol={`emblem-${seat}`} isMute />
              </button>
            ))}
            {(["table", "markets"] as const).map((each) => (
              <button type="button" key={each} aria-pressed={page === each} onClick={() => setPage(each)}>
                {t(`editor.${each}`)}
              </button>
            ))}
          </div>
          <div class="form">
            {typeof page === "number" && <PlayerPage editor={editor} picking={picking} seat={page} />}
            {page === "table" && <TablePage editor={editor} picking={picking} />}
            {page === "markets" && <MarketsPage markets={editor.markets} />}
            {page === "table" && editor.python && <Copy label={t("inspector.python")} text={editor.python} />}
          </div>
        </section>
      </div>
      <EditedBoard editor={editor} picking={picking} />
      <div class="toolbar">
        <Tool
          named
          label={t("undo")}
          path={UNDO}
          disabled={!editor.canUndo}
          onClick={() => send({ type: "editor", to: "undo" })}
        />
        <RulesTool />
        <div class="middle" />
        <button type="button" class="button" data-once onClick={() => send({ type: "editor", to: "cancel" })}>
          {t("editor.cancel")}
        </button>
        <button
          type="button"
          class="button main"
          aria-disabled={isPossible ? undefined : true}
          data-once
          data-note={editor.problems[0]}
          onClick={isPossible ? (editor.keepsOldGame ? start : askFirst) : undefined}
        >
          {t("editor.play")}
        </button>
      </div>
    </div>
  );
}
