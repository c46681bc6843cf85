import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { variablesOf } from "./arrangement";
import { useFocusKeeper } from "./focus";
import { moveWithinGrid } from "./grids";
import { useInput } from "./input";
import type { Link } from "./link";
import { Dialog } from "./parts/Dialog";
import { DroppedClick, Notices } from "./parts/Notices";
import { Output } from "./parts/Output";
import { Tooltip } from "./parts/Tooltip";
import type { Arrive, View } from "./protocol";
import { Reference } from "./reference/Reference";
import { toggleFullScreen, useRoom } from "./room";
import { type Question, type Table, TableContext, translator } from "./table";

interface Props {
  link: Link;
  onShape?: (shape: Arrive["shape"]) => void;
  children: ComponentChildren;
}

function narrowed(view: View): View {
  const { game, editor, narrowScene: scene } = view;
  return scene ? { ...view, game: game && { ...game, scene }, editor: editor && { ...editor, scene } } : view;
}

/** The root that every screen stands in: artwork, size, clicks, focus, questions, notices, tooltips, rules. */
export function Frame({ link, onShape, children }: Props) {
  const [{ view: sent, words, isSilent, lateClicks }, setSnapshot] = useState(() => link.snapshot());
  useLayoutEffect(() => link.subscribe(() => setSnapshot(link.snapshot())), [link]);

  const outer = useRef<HTMLDivElement>(null);
  const root = useRef<HTMLDivElement>(null);
  const room = useRoom(outer);
  const { shape, isFull, isCramped } = room;
  useEffect(() => onShape?.(shape), [onShape, shape]);
  const view = useMemo(() => (shape === "narrow" ? narrowed(sent) : sent), [sent, shape]);

  const [asked, setAsked] = useState<{ question: Question; revision: string } | null>(null);
  const question =
    asked && (asked.revision === view.revision || asked.question.outlastsMoves) ? asked.question : null;
  const [hastyClicks, setHastyClicks] = useState(0);
  const [topic, lookUp] = useState<string | null>(null);
  const table = useMemo<Table>(
    () => ({
      view,
      words,
      t: translator(words),
      send: (message) => void link.send(message),
      sendAboutGame: (message) => void link.send({ ...message, revision: view.revision }),
      fetch: link.send,
      ask: (next) => setAsked(next && { question: next, revision: view.revision }),
      lookUp,
      fullScreen: {
        isOn: isFull,
        isAdvised: isCramped,
        toggle: () => outer.current && toggleFullScreen(outer.current),
      },
    }),
    [link, view, words, isFull, isCramped],
  );

  useFocusKeeper(
    root,
    [view.revision, !question, topic === null, !view.editor, !view.setup, !view.career].join(),
  );

  return (
    <TableContext.Provider value={table}>
      <div class="room" ref={outer}>
        <div
          class="istanbul"
          ref={root}
          lang={words.lang}
          role="group"
          aria-label={table.t("title")}
          tabIndex={-1}
          style={variablesOf(room)}
          data-step={view.game?.step}
          data-columns={room.columns}
          data-flow={room.flow}
          data-shape={shape}
          data-tight={room.isTight || undefined}
          onKeyDownCapture={moveWithinGrid}
          {...useInput(table, () => setHastyClicks(hastyClicks + 1))}
        >
          <svg class="art" aria-hidden="true" dangerouslySetInnerHTML={{ __html: link.art }} />
          <Notices isSilent={isSilent} />
          <div inert={question !== null || topic !== null}>{children}</div>
          {question && <Dialog question={question} />}
          {topic !== null && <Reference topic={topic} />}
          <DroppedClick count={lateClicks + hastyClicks} />
          <Tooltip root={root} />
          <Output />
        </div>
      </div>
    </TableContext.Provider>
  );
}
