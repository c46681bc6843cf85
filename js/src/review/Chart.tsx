import type { GameView, ReviewPage } from "../protocol";
import { useSeek } from "../study/seek";
import { useTable } from "../table";

const DASHES = ["", "7 3", "2 2", "9 3 2 3", "4 4"]; // so that colour is not all that tells the lines apart

interface Props {
  game: GameView;
  page: ReviewPage;
  seat: number;
}

/** Each seat's chance of winning over the steps. It is a slider too, and moves with the timeline. */
export function Chart({ game, page: { steps, last, seats }, seat }: Props) {
  const { t } = useTable();
  const [step, seek] = useSeek(game);
  const reached = steps.at(-1) ?? 0;
  const chanceAt = (at: number) => seats[seat]?.chances[steps.findLastIndex((each) => each <= at)] ?? 0;
  const spot = (at: number) => ({ left: `${(100 * at) / last}%`, bottom: `${chanceAt(at) / 10}%` });
  const order = [...seats.keys()].sort((a, b) => Number(a === seat) - Number(b === seat));
  const now = step > reached && reached < last ? "" : `${Math.round(chanceAt(step) / 10)}%`;
  return (
    <>
      <p class="heading spread">
        {t("review.chances")} <b>{now}</b>
      </p>
      <div class="chart">
        <svg viewBox={`0 0 ${last} 1000`} preserveAspectRatio="none" aria-hidden="true">
          <path class="rule" d={`M0 500H${last}`} />
          {order.map((each) => {
            const points = seats[each]?.chances
              .map((chance, index) => [steps[index], 1000 - chance])
              .join(" ");
            return (
              <g key={each} class={each === seat ? "chosen" : undefined}>
                {each === seat && (
                  <polygon points={`0,1000 ${points} ${reached},1000`} fill={game.players[each]?.color} />
                )}
                <polyline
                  points={points}
                  stroke={game.players[each]?.color}
                  stroke-dasharray={each === seat ? "" : DASHES[each]}
                />
              </g>
            );
          })}
          <path class="cursor" d={`M${step} 0V1000`} />
        </svg>
        {seats[seat]?.turns.map(
          ({ number, end, grade, loss }) =>
            loss && <span key={number} class={`slip ${grade}`} style={spot(end)} />,
        )}
        <input
          type="range"
          max={last}
          value={step}
          aria-label={t("review.chances")}
          aria-valuetext={now}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
    </>
  );
}
