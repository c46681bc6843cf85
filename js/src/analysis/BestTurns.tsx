import { useRef, useState } from "preact/hooks";
import type { PageProps } from "../drawer/tabs";
import { Check } from "../parts/Controls";
import type { CandidateView, FindingsView } from "../protocol";
import { useTable } from "../table";
import { arrowsOfAll, arrowsOfOne, useOnBoard } from "./onBoard";

interface Props extends PageProps {
  showsValues: boolean;
  onShowValues: (on: boolean) => void;
}

/** The turn that is singled out: by its place in the list, or if tapped by its notation, since the list may change. */
interface Pointed {
  rank?: number;
  tapped?: string;
}

/** A button that goes away with its position gets no last event, so what was pointed at there is forgotten. */
function usePointed(): [Pointed, (pointed: Pointed) => void] {
  const { revision } = useTable().view;
  const [last, setLast] = useState<{ pointed: Pointed; revision: string } | null>(null);
  return [last?.revision === revision ? last.pointed : {}, (pointed) => setLast({ pointed, revision })];
}

export function BestTurns({ showsValues, onShowValues, ...page }: Props) {
  const { view, t, sendAboutGame } = useTable();
  const { findings, canPlay } = view.analysis ?? {};
  const { game } = page;
  const turns = findings?.turns ?? [];
  const [pointed, point] = usePointed();
  const isTapped = (turn: CandidateView) => turn.notation === pointed.tapped;
  const shown = turns.find((turn, rank) => rank === pointed.rank || isTapped(turn));
  useOnBoard(page, {
    ...(shown
      ? { arrows: arrowsOfOne(shown), marked: { [shown.place]: [] } }
      : { arrows: arrowsOfAll(turns) }),
    values: showsValues ? findings?.places : undefined,
  });

  const list = useRef<HTMLDivElement>(null);
  const isTouch = useRef(false);
  const choose = (turn: CandidateView, event: MouseEvent) => {
    if (event.detail > 0 && isTouch.current && !isTapped(turn)) {
      point({ tapped: turn.notation });
    } else if (canPlay) {
      list.current?.focus({ preventScroll: true }); // the buttons are about to go
      sendAboutGame({ type: "play_turn", turn: turn.notation });
    }
  };
  const unpoint = () => pointed.tapped ?? point({});
  return (
    <>
      <Depth findings={findings} />
      <div class="turns" role="group" aria-label={t("analysis.turns")} tabIndex={-1} ref={list}>
        {turns.map((turn, rank) => (
          <button
            type="button"
            key={rank}
            class="candidate"
            aria-current={turn === shown}
            data-turn={turn.notation}
            data-once={!isTapped(turn) || undefined}
            onPointerDown={(event) => (isTouch.current = event.pointerType === "touch")}
            onPointerMove={(event) => event.pointerType !== "touch" && turn !== shown && point({ rank })}
            onPointerLeave={unpoint}
            onFocus={(event) => event.currentTarget.matches(":focus-visible") && point({ rank })}
            onBlur={unpoint}
            onClick={(event) => choose(turn, event)}
          >
            <span class="rank">{rank + 1}</span>
            <b class="value">{turn.value}</b>{" "}
            {turn.played && <mark>{t(`analysis.played.${turn.played}`)}</mark>} {turn.text}
            {turn.then && <small>{t("analysis.then", { route: turn.then })}</small>}
            {canPlay && isTapped(turn) && <em>{t("analysis.tap_again")}</em>}
          </button>
        ))}
        {!turns.length && <NoTurns findings={findings} />}
      </div>
      <footer>
        <Check label={t("analysis.values")} checked={showsValues} onChange={onShowValues} />
        <small>
          {!game.result && t("analysis.knowledge", { name: game.players[game.current]?.name ?? "" })}{" "}
          {turns.some((turn) => turn.then) && t("analysis.then.about")} {findings?.caveats.join(" ")}
        </small>
      </footer>
    </>
  );
}

export function NoTurns({ findings }: { findings: FindingsView | null | undefined }) {
  const { t } = useTable();
  return <p class="empty">{t(findings ? `analysis.no_choice.${findings.noChoice}` : "analysis.thinking")}</p>;
}

/** The line above the turns fills as the thought deepens. */
function Depth({ findings }: { findings: FindingsView | null | undefined }) {
  const { t } = useTable();
  const [done, depths] = findings?.depth ?? [0, 1];
  const label = findings ? t("analysis.depth", { done, depths }) : t("analysis.thinking");
  return <progress class="depth" value={done} max={depths} aria-label={label} data-note={label} />;
}
