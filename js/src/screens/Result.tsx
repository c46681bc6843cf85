import { useState } from "preact/hooks";
import { Icon, Unseen } from "../parts/Icon";
import type { GameResult, GameView } from "../protocol";
import { tipFor, useTable } from "../table";

const COLUMNS = ["ruby", "lira", "wheelbarrow", "card-back"];

interface Props {
  game: GameView;
  result: GameResult;
  onReview?: () => void;
}

/** The ranking, over the board, with the column that decided it marked. */
export function Result({ game, result, onReview }: Props) {
  const { view, words, t, send, sendAboutGame } = useTable();
  const [isShown, setShown] = useState(true);
  if (!isShown) return null;
  return (
    <div class="backdrop">
      <section class="result paper" aria-label={result.headline}>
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
                  <Icon symbol={symbol} />
                  <Unseen
                    parts={[symbol === "wheelbarrow" ? t("result.goods") : tipFor(words, symbol)?.[0]]}
                  />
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
          <button type="button" class="button quiet" onClick={() => setShown(false)}>
            {t("close")}
          </button>
        </div>
      </section>
    </div>
  );
}
