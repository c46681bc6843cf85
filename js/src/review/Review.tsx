import { useState } from "preact/hooks";
import { useFetched } from "../drawer/fetched";
import type { PageProps } from "../drawer/tabs";
import { Icon } from "../parts/Icon";
import type { GameView, TurnReview } from "../protocol";
import { useTable } from "../table";
import { Chart } from "./Chart";

export function Review({ game }: PageProps) {
  const { view, t, send, sendAboutGame } = useTable();
  const { canStart, progress, shown, isLeft } = view.review ?? {};
  return (
    <div class="review">
      {progress && (
        <label>
          {t("review.progress", { done: Math.min(progress[0] + 1, progress[1]), turns: progress[1] })}
          <progress value={progress[0]} max={progress[1]} />
        </label>
      )}
      {isLeft && (
        <>
          <p>{t("review.left")}</p>
          <button
            type="button"
            class="button"
            data-once
            onClick={() => sendAboutGame({ type: "back_to_review" })}
          >
            {t("review.return")}
          </button>
        </>
      )}
      {canStart && (
        <>
          {!shown && !isLeft && <p>{t("review.intro")}</p>}
          <button type="button" class="button main" data-once onClick={() => send({ type: "review" })}>
            {t("review.start")}
          </button>
        </>
      )}
      {shown && <Findings game={game} number={shown} />}
    </div>
  );
}

function Findings({ game, number }: { game: GameView; number: number }) {
  const { t } = useTable();
  const page = useFetched("review_page", String(number));
  const [picked, pick] = useState<number | null>(null);
  const seat = picked ?? Math.max(0, page?.seats.findIndex((each) => each.canRetry) ?? 0);
  const own = page?.seats[seat];
  if (!page || !own) return null;
  const moments = own.moments.flatMap((each) => own.turns.find((turn) => turn.number === each) ?? []);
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
            onClick={() => pick(each)}
          >
            <Icon symbol={`emblem-${each}`} isMute />
            {(each === seat || game.players.length === 2) && <span>{name}</span>}
          </button>
        ))}
      </div>
      <Chart game={game} page={page} seat={seat} />
      <p class="spread" data-note={t("review.about")} tabIndex={0}>
        <span>
          {t("review.loss")} <b>{own.loss}</b>
        </span>
        <span>
          {t("review.luck")} <b>{own.luck}</b>
        </span>
      </p>
      <p class="heading">{t("review.moments")}</p>
      {moments.length === 0 && <p class="empty">{t("review.calm")}</p>}
      {moments.map((turn) => (
        <Moment key={turn.number} turn={turn} game={game} canRetry={own.canRetry} />
      ))}
      <details>
        <summary>{t("review.turns")}</summary>
        {own.turns.map((turn) => (
          <Graded key={turn.number} turn={turn} game={game} verdict={t(`grade.${turn.grade}`)} />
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
      </div>
    </div>
  );
}

function Graded({ turn, game, verdict }: { turn: TurnReview; game: GameView; verdict: string }) {
  const { t, send } = useTable();
  const { round, start, end, grade, text, loss, luck } = turn;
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
      {text}
      {luck && (
        <small>
          {t("review.luck")} {luck}
        </small>
      )}
    </button>
  );
}
