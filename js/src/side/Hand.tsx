import { Icon } from "../parts/Icon";
import type { GameView } from "../protocol";
import { tipFor, useTable } from "../table";
import { type Decision, MAIN } from "./decision";

/** A card that can be played opens its panel; any other says why not. A face-down hand shows its hand-over. */
export function Hand({ game, decision }: { game: GameView; decision: Decision }) {
  const { words, t, sendAboutGame } = useTable();
  const hand = game.hand;
  const peek = (show: boolean) => sendAboutGame({ type: "peek", show });
  if (game.handOver)
    return (
      <section class="hand hand-over" aria-label={game.handOver.text}>
        <button key="show" type="button" class="button peek" data-once onClick={() => peek(true)}>
          <Icon symbol="card-back" isMute />
          <span>{game.handOver.label}</span>
        </button>
      </section>
    );
  if (!hand || (hand.cards.length === 0 && !hand.canHide)) return null;
  return (
    <section class="hand" aria-label={t("hand", { name: game.players[hand.seat]?.name ?? "" })}>
      {hand.cards.map(({ card, count, reason }) => {
        const key = `card.${card}`;
        return (
          <button
            type="button"
            key={card}
            class="held"
            aria-label={[...(tipFor(words, key) ?? []), count > 1 && `×${count}`, reason]
              .filter(Boolean)
              .join("\n")}
            aria-disabled={reason ? true : undefined}
            aria-pressed={reason ? undefined : decision.key === key}
            data-tip={key}
            data-note={reason}
            onClick={reason ? undefined : () => decision.open(decision.key === key ? MAIN : key)}
          >
            <Icon symbol={`card-${card}`} />
            {count > 1 && <span class="count">{count}</span>}
          </button>
        );
      })}
      {hand.cards.length === 0 && <p>{t("hand.empty")}</p>}
      {hand.canHide && (
        <button key="hide" type="button" class="button" onClick={() => peek(false)}>
          {t("hand.hide")}
        </button>
      )}
    </section>
  );
}
