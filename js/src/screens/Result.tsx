import { useRef, useState } from "preact/hooks";
import { useHeldFocus } from "../parts/heldFocus";
import { Icon, Unseen } from "../parts/Icon";
import type { GameResult, GameView } from "../protocol";
import { tipFor, useTable } from "../table";

/** Goods have no symbol that stands for them all. */
const COLUMNS = ["ruby", "lira", null, "card-back"];

interface Props {
  game: GameView;
  result: GameResult;
  onReview?: () => void;
  onClose: () => void;
}

/** The result shows when the end is reached. Once closed it stays so, however often one steps back to the end. */
export function useResultShown(game: GameView, startsClosed = false): [boolean, (isShown: boolean) => void] {
  const [closedAt, setClosedAt] = useState(startsClosed ? game.step : null);
  if (closedAt !== null && game.steps < closedAt) setClosedAt(null);
  return [
    game.result !== null && closedAt !== game.step,
    (isShown) => setClosedAt(isShown ? null : game.step),
  ];
}

/** The ranking, over the table, with the column that decided it marked. */
export function Result({ game, result, onReview, onClose }: Props) {
  const { view, words, t, send, sendAboutGame } = useTable();
  const sheet = useRef<HTMLElement>(null);
  useHeldFocus(sheet);
  return (
    <div class="backdrop" onKeyDown={(event) => event.key === "Escape" && onClose()}>
      <section ref={sheet} class="result paper" aria-label={result.headline}>
        <div class="winners">
          {result.ranking.map(
            ({ rank, seat }) => rank === 1 && <Icon key={seat} symbol={`merchant-${seat}`} />,
          )}
        </div>
        <strong class="headline">{result.headline}</strong>
        <p>{result.verdict}</p>
        <table>
          <thead>
            <tr>
              <th>{t("result.rank")}</th>
              <th>{t("result.player")}</th>
              {COLUMNS.map((symbol) => (
                <th key={symbol}>
                  {symbol ? <Icon symbol={symbol} /> : t("result.goods")}
                  <Unseen parts={[symbol !== null && tipFor(words, symbol)?.[0]]} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {result.ranking.map(({ rank, seat, score }, row) => (
              <tr key={seat} class={rank === 1 ? "winner" : undefined}>
                <td>{rank}</td>
                <th scope="row">
                  <Icon symbol={`emblem-${seat}`} /> {game.players[seat]?.name}
                </th>
                {score.map((amount, column) => (
                  <td key={column}>
                    {column === result.decidedBy && row < 2 ? <mark>{amount}</mark> : amount}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {result.cashed.map((sentence) => (
          <small key={sentence}>{sentence}</small>
        ))}
        <div class="row">
          {onReview && (
            <button type="button" class="button main" data-once onClick={onReview}>
              {t("review.start")}
            </button>
          )}
          {view.controls?.isHost && (
            <>
              <button
                type="button"
                class="button"
                data-once
                onClick={() => sendAboutGame({ type: "rematch", layout: "same" })}
              >
                {t("result.rematch")}
              </button>
              <button
                type="button"
                class="button"
                data-once
                onClick={() => sendAboutGame({ type: "rematch", layout: "random" })}
              >
                {t("result.rematch.random")}
              </button>
              <button
                type="button"
                class="button"
                data-once
                onClick={() => send({ type: "show_setup", show: true })}
              >
                {t("new_game")}
              </button>
            </>
          )}
          <button type="button" class="button quiet" onClick={onClose}>
            {t("close")}
          </button>
        </div>
      </section>
    </div>
  );
}
