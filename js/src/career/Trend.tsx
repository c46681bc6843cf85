import type { CareerView } from "../protocol";
import { dateIn, useTable } from "../table";

/** The scale reaches at least this far, so that one small figure does not fill it. */
const LEAST_REACH = { loss: 0.02, luck: 0.2 };

/** A bar for each game, the oldest first. The list of games has the same figures in words. */
export function Trend({
  career: { labels, games },
  figure,
}: {
  career: CareerView;
  figure: "loss" | "luck";
}) {
  const { words } = useTable();
  const values = games.map((game) => game[figure]?.[0] ?? 0);
  const reach = Math.max(LEAST_REACH[figure], ...values.map(Math.abs));
  const low = figure === "luck" ? -reach : 0;
  const percent = (amount: number) => `${(100 * amount) / (reach - low)}%`;
  const top = `${figure === "luck" ? "±" : ""}${(100 * reach).toFixed(figure === "luck" ? 0 : 1)}%`;
  return (
    <figure class="trend">
      <figcaption class="heading spread">
        {labels[figure]} <small>{top}</small>
      </figcaption>
      <div aria-hidden="true" style={{ "--zero": percent(-low) }}>
        {games.map((game, index) => {
          const value = values[index] ?? 0;
          const note = [game[figure]?.[1], game.result, dateIn(words, game.when)].filter(Boolean).join("\n");
          return (
            <span key={game.id} data-note={note}>
              <span
                class={game.isWon ? "bar" : "bar lost"}
                style={{ bottom: percent(Math.min(value, 0) - low), height: percent(Math.abs(value)) }}
              />
            </span>
          );
        })}
      </div>
      <small class="spread" aria-hidden="true">
        <span>← {labels.oldest}</span>
        <span>
          <span class="bar" /> {labels.in_wins} <span class="bar lost" /> {labels.in_losses}
        </span>
        <span>{labels.latest} →</span>
      </small>
    </figure>
  );
}
