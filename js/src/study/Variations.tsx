import { useEffect, useRef, useState } from "preact/hooks";
import { useFetched, useSight } from "../drawer/fetched";
import { Chips } from "../parts/Icon";
import { useTable } from "../table";
import type { Chip } from "../view";
import type { Comment, Lines, Variation } from "./view";

const TYPING_PAUSE_MS = 500;

/** The comment on the step shown, and the game's lines. */
export function Variations() {
  const { view, t } = useTable();
  const fetched = useFetched<Lines>("lines", useSight());
  if (!fetched) return null;
  const { revision, lines, comment } = fetched;
  const isHost = view.controls?.isHost ?? false;
  return (
    <div class="variations">
      <CommentField key={comment.node} comment={comment} isHost={isHost} />
      <p class="heading">{t("variations")}</p>
      {lines.map((line, index) => (
        <Listed key={index} line={line} index={index} revision={revision} isHost={isHost} />
      ))}
      {lines.length === 1 && <p class="empty">{t("variations.none")}</p>}
    </div>
  );
}

/** What is typed is sent after a pause, on leaving the field, and when another step is shown. */
function CommentField({
  comment: { node, step, text, most },
  isHost,
}: {
  comment: Comment;
  isHost: boolean;
}) {
  const { t, fetch } = useTable();
  const [draft, setDraft] = useState<string | null>(null);
  const unsent = useRef<string | null>(null);
  const flush = useRef<() => void>(undefined);
  flush.current = () => {
    if (unsent.current !== null) void fetch({ type: "comment", node, text: unsent.current });
    unsent.current = null;
  };
  useEffect(() => {
    const timer = setTimeout(() => flush.current?.(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => () => flush.current?.(), []);
  if (draft === text && unsent.current === null) setDraft(null);
  return (
    <label class="comment">
      <span class="heading">{t("comment", { step })}</span>
      <textarea
        rows={2}
        maxLength={most}
        readOnly={!isHost}
        value={draft ?? text}
        onInput={(event) => setDraft((unsent.current = event.currentTarget.value))}
        onBlur={() => flush.current?.()}
      />
    </label>
  );
}

interface ListedProps {
  line: Variation;
  index: number;
  revision: string;
  isHost: boolean;
}

function Listed({
  line: { fork, round, steps, text, rubies, isCurrent },
  index,
  revision,
  isHost,
}: ListedProps) {
  const { t, send, ask } = useTable();
  const change = (how: string) => send({ type: "change_line", line: index, how, revision });
  const askToDelete = () =>
    ask({ text: t("variations.delete.ask"), yes: t("variations.delete"), then: () => change("delete") });
  return (
    <div class="variation" aria-current={isCurrent}>
      <button
        type="button"
        class="switch-to"
        aria-disabled={!isHost || undefined}
        onClick={() => change("switch")}
      >
        <b>{index ? t("variations.from", { step: fork, round }) : t("variations.main")}</b>
        {text && <span>{text}</span>}
        <small>
          {t("variations.steps", { count: steps })}
          <Chips
            chips={[["ruby", ""], ...rubies.map((count, seat): Chip => [`emblem-${seat}`, String(count)])]}
          />
        </small>
      </button>
      {isHost && index > 0 && (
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
