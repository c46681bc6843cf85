import { useEffect, useRef, useState } from "preact/hooks";
import { useFetched, useGameMoment } from "../drawer/fetched";
import type { PageProps } from "../drawer/tabs";
import { Chips } from "../parts/Icon";
import type { ChangeLine, CommentView, LineView } from "../protocol";
import type { Chip } from "../shorthands";
import { useTable } from "../table";
import { PenTools } from "./PenTools";

const TYPING_PAUSE_MS = 500;

/** The comment and the marks on the step shown, and the game's lines. */
export function Variations({ game, pen }: PageProps) {
  const { view, t, send } = useTable();
  const page = useFetched("lines", useGameMoment());
  // The field stays with its step while it has the focus, however the game moves on.
  const [typedIn, setTypedIn] = useState<CommentView | null>(null);
  const comment = typedIn && typedIn.id !== page?.comment.id ? typedIn : page?.comment;
  const isHost = view.controls?.isHost ?? false;
  return (
    <div class="variations">
      {comment && <CommentField key={comment.id} comment={comment} isHost={isHost} onFocus={setTypedIn} />}
      {isHost && <PenTools game={game} pen={pen} />}
      <p class="heading">{t("variations")}</p>
      {page?.canRestore && (
        <button type="button" class="button" data-once onClick={() => send({ type: "restore_line" })}>
          {t("variations.restore")}
        </button>
      )}
      {page?.lines.map((line, index) => (
        <Listed
          key={line.id}
          line={line}
          isMain={index === 0}
          isAlone={page.lines.length === 1}
          isHost={isHost}
        />
      ))}
      {page?.lines.length === 1 && <p class="empty">{t("variations.none")}</p>}
    </div>
  );
}

interface FieldProps {
  comment: CommentView;
  isHost: boolean;
  /** Is given the comment when the field takes the focus, and `null` when the focus moves on. */
  onFocus: (comment: CommentView | null) => void;
}

/** What is typed is sent after a pause, on leaving the field, and when another step is shown. */
function CommentField({ comment, isHost, onFocus }: FieldProps) {
  const { id, step, text, most } = comment;
  const { t, fetch } = useTable();
  const [draft, setDraft] = useState<string | null>(null);
  const unsent = useRef<string | null>(null);
  const flush = useRef<() => void>(undefined);
  flush.current = () => {
    if (unsent.current !== null) void fetch({ type: "comment", id, text: unsent.current });
    unsent.current = null;
  };
  useEffect(() => {
    const timer = setTimeout(() => flush.current?.(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => () => flush.current?.(), []);
  const hasFocus = useRef(false);
  if (draft === text && unsent.current === null && !hasFocus.current) setDraft(null);
  return (
    <label class="comment">
      <span class="heading">{t("comment", { step })}</span>
      <textarea
        rows={2}
        maxLength={most}
        readOnly={!isHost}
        value={draft ?? text}
        onInput={(event) => setDraft((unsent.current = event.currentTarget.value))}
        onFocus={() => {
          hasFocus.current = true;
          onFocus(comment);
        }}
        onBlur={() => {
          flush.current?.();
          hasFocus.current = !document.hasFocus(); // one who only looks at another window comes back to type on
          if (!hasFocus.current) onFocus(null);
        }}
      />
    </label>
  );
}

interface ListedProps {
  line: LineView;
  isMain: boolean;
  isAlone: boolean;
  isHost: boolean;
}

function Listed({ line, isMain, isAlone, isHost }: ListedProps) {
  const { id, fork, round, steps, text, rubies, isCurrent, isPlayed, holdsPlayed, branches, comments } = line;
  const { t, send, ask } = useTable();
  const change = (how: ChangeLine["how"]) => send({ type: "change_line", line: id, how });
  const name = isMain ? t("variations.main") : t("variations.from", { step: fork, round });
  const removed = [
    t("variations.delete.ask", { name, steps, text }),
    branches && t("variations.delete.branches", { count: branches }),
    comments && t("variations.delete.comments", { count: comments }),
    holdsPlayed && t("variations.delete.played"),
  ];
  const askToDelete = () =>
    ask({
      text: removed.filter(Boolean).join(" "),
      yes: t("variations.delete"),
      then: () => change("delete"),
      outlastsMoves: true,
    });
  return (
    <div class="variation" aria-current={isCurrent}>
      <button
        type="button"
        class="switch-to"
        aria-disabled={!isHost || undefined}
        onClick={() => change("switch")}
      >
        <b>
          {name} {isPlayed && !isAlone && <mark>{t("variations.played")}</mark>}
        </b>
        {text && <span>{text}</span>}
        <small>
          {t("variations.steps", { count: steps })}
          <Chips
            chips={[["ruby", ""], ...rubies.map((count, seat): Chip => [`emblem-${seat}`, String(count)])]}
          />
        </small>
      </button>
      {isHost && !isMain && (
        <div class="row">
          <button type="button" class="button quiet" data-once onClick={() => change("promote")}>
            {t("variations.promote")}
          </button>
          <button type="button" class="button quiet" data-once onClick={askToDelete}>
            {t("variations.delete")}
          </button>
        </div>
      )}
    </div>
  );
}
