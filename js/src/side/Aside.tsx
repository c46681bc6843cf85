import { Chips, Unseen } from "../parts/Icon";
import type { GameView } from "../protocol";
import { spoken, useTable } from "../table";

/** Above the log, where there is room: the place of the action, or before the move, the ways to a ruby. */
export function Aside({ game: { site, ways } }: { game: GameView }) {
  return (
    <div class="aside">
      {site > 0 && <Site place={site} />}
      {ways.length > 0 && <Ways ways={ways} />}
    </div>
  );
}

function Picture({ place }: { place: number }) {
  return (
    <svg class="picture" aria-hidden="true">
      <use href={`#place-${place}`} />
    </svg>
  );
}

function Site({ place }: { place: number }) {
  const [name, rule] = useTable().words.tips[`place.${place}`] ?? [];
  return (
    <p class="site">
      <Picture place={place} />
      <b>{name}</b>
      {rule}
    </p>
  );
}

function Ways({ ways }: Pick<GameView, "ways">) {
  const { words, t } = useTable();
  return (
    <div class="ways">
      <p class="heading">{t("ways")}</p>
      {ways.map(([place, missing]) => (
        <p key={place} data-tip={`place.${place}`}>
          <Picture place={place} />
          <span class="name">{words.tips[`place.${place}`]?.[0]}</span>
          {missing.length ? <Chips chips={missing} /> : <mark>{t("ways.ready")}</mark>}
          <Unseen parts={[spoken(words, missing)]} />
        </p>
      ))}
    </div>
  );
}
