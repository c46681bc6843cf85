import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { useFetched } from "../drawer/fetched";
import type { PageProps } from "../drawer/tabs";
import { Icon } from "../parts/Icon";
import type { GameView, SeatReview, TurnReview } from "../protocol";
import { useTable } from "../table";
import { Chart } from "./Chart";

export function Review({ game }: PageProps) {
  const { view, t, send, sendAboutGame } = useTable();
  const { canStart, progress, shown, isLeft } = view.review ?? {};
  const [picked, pick] = useState<number | null>(null);
  const startFor = (seat: number) => {
    pick(seat);
    send({ type: "review", seat });
  };
  return (
    <div class="review">
      {progress && (
        <label>
          {t("review.progress", { done: Math.min(progress[0] + 1, progress[1]), turns: progress[1] })}
          <progress value={progress[0]} max={progress[1]} />
        </label>
      )}
      {isLeft && <p>{t("review.left")}</p>}
      {isLeft && view.controls?.isHost && (
        <button
          type="button"
          class="button"
          data-once
          onClick={() => sendAboutGame({ type: "back_to_review" })}
        >
          {t("review.return")}
        </button>
      )}
      {canStart && (
        <>
          {!shown && !isLeft && <p>{t("review.intro")}</p>}
          <button type="button" class="button main" data-once onClick={() => send({ type: "review" })}>
            {t("review.start")}
          </button>
          <div class="offers">
            <p>{t("review.only")}</p>
            {game.players.map(({ name }, seat) => (
              <button type="button" key={seat} class="button" data-once onClick={() => startFor(seat)}>
                <Icon symbol={`emblem-${seat}`} isMute />
                <span>{name}</span>
              </button>
            ))}
          </div>
        </>
      )}
      {shown && <Findings game={game} number={shown} picked={picked} onPick={pick} />}
    </div>
  );
}

interface FindingsProps {
  game: GameView;
  number: number;
  picked: number | null;
  onPick: (seat: number) => void;
}

function Findings({ game, number, picked, onPick }: FindingsProps) {
  const { view, t, send } = useTable();
  const page = useFetched("review_page", String(number));
  const seat =
    picked ?? firstSeat(page?.seats ?? [], view.controls?.ownSeat ?? view.company?.seats.indexOf("host"));
  const own = page?.seats[seat];
  if (!page || !own) return null;
  return (
    <>
      <div class="switch" role="group" aria-label={t("review.seat")}>
        {game.players.map(({ name }, each) => (
          <button
            type="button"
            key={each}
            aria-label={name}
            aria-pressed={each === seat}
            data-note={name}
            onClick={() => onPick(each)}
          >
            <Icon symbol={`emblem-${each}`} isMute />
            {(each === seat || game.players.length === 2) && <span>{name}</span>}
          </button>
        ))}
      </div>
      <Chart game={game} page={page} seat={seat} />
      {page.caveats.map((text) => (
        <p key={text} class="caveat">
          {text}
        </p>
      ))}
      {own.isGraded ? (
        <Verdicts game={game} own={own} />
      ) : (
        <button type="button" class="button main" data-once onClick={() => send({ type: "review", seat })}>
          {t("review.add", { name: game.players[seat]?.name ?? "" })}
        </button>
      )}
      <details>
        <summary>{t("review.basis")}</summary>
        <p>{page.knowledge}</p>
        <p>{t("review.about")}</p>
      </details>
    </>
  );
}

/** The seat that is shown until one is picked: a graded one, and if possible the viewer's own. */
function firstSeat(seats: SeatReview[], own: number | undefined): number {
  const graded = [...seats.keys()].filter((seat) => seats[seat]?.isGraded);
  return (
    graded.find((seat) => seat === own) ?? graded.find((seat) => seats[seat]?.canRetry) ?? graded[0] ?? 0
  );
}

function Verdicts({ game, own }: { game: GameView; own: SeatReview }) {
  const { view, t } = useTable();
  const isWorking = Boolean(view.review?.progress);
  const [wasWorking] = useState(isWorking); // the list of turns is open for one who watches it grow
  const moments = own.moments.flatMap((each) => own.turns.find((turn) => turn.number === each) ?? []);
  return (
    <>
      <p class="spread" data-note={t("review.about")} tabIndex={0}>
        <span>
          {t("review.loss")} <b>{own.loss}</b>
        </span>
        <span>
          {t("review.luck")} <b>{own.luck}</b>
        </span>
      </p>
      <p class="heading">{t("review.moments")}</p>
      {moments.length === 0 && !isWorking && <p class="empty">{t("review.calm")}</p>}
      {moments.map((turn) => (
        <Moment key={turn.number} turn={turn} game={game} canRetry={own.canRetry} />
      ))}
      <details open={wasWorking}>
        <summary>{t("review.turns")}</summary>
        {own.turns.map((turn) => (
          <Fragment key={turn.number}>
            <Graded turn={turn} game={game} verdict={t(`grade.${turn.grade}`)} />
            {turn.loss && turn.start <= game.step && game.step < turn.end && <PlayItOut turn={turn} />}
          </Fragment>
        ))}
      </details>
    </>
  );
}

function Moment({ turn, game, canRetry }: { turn: TurnReview; game: GameView; canRetry: boolean }) {
  const { t, sendAboutGame } = useTable();
  const button = (key: string, type: "show_better" | "try_again") => (
    <button type="button" class="button" data-once onClick={() => sendAboutGame({ type, turn: turn.number })}>
      {t(key)}
    </button>
  );
  return (
    <div class="moment" data-entry>
      <Graded turn={turn} game={game} verdict={t(turn.loss ? `grade.${turn.grade}` : "review.found")} />
      <div class="offers">
        {button(turn.loss ? "review.better" : "review.why", "show_better")}
        {canRetry && button("review.retry", "try_again")}
        {turn.loss && <PlayItOut turn={turn} />}
      </div>
    </div>
  );
}

function PlayItOut({ turn }: { turn: TurnReview }) {
  const { t, sendAboutGame } = useTable();
  const start = () => sendAboutGame({ type: "play_out_verdict", turn: turn.number });
  return (
    <button type="button" class="button" data-once onClick={start}>
      {t("play_out")}
    </button>
  );
}

function Graded({ turn, game, verdict }: { turn: TurnReview; game: GameView; verdict: string }) {
  const { t, send } = useTable();
  const { round, start, end, grade, text, loss, luck, kind } = turn;
  return (
    <button
      type="button"
      class="graded"
      aria-current={start <= game.step && game.step < end}
      onClick={() => send({ type: "seek", step: start })}
    >
      <span class="spread">
        <b>{t("round", { round })}</b>
        <b class={`grade ${grade}`}>
          {verdict} {loss}
        </b>
      </span>
      {kind && <i>{kind}</i>}
      {text}
      {luck && (
        <small>
          {t("review.luck")} {luck}
        </small>
      )}
    </button>
  );
}
