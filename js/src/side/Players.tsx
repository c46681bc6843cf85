import { Presence, type Whereabouts } from "../company/People";
import { Icon } from "../parts/Icon";
import { Steady } from "../parts/Steady";
import type { GameView, Holdings } from "../protocol";
import type { Chip } from "../shorthands";
import { ownSeat, spoken, type Table, useTable } from "../table";

const MOST_CARDS_SHOWN = 3;

export function Players({ game }: { game: GameView }) {
  const table = useTable();
  const { view, words, t } = table;
  const own = ownSeat(view, game);
  return (
    <section class="players" aria-label={t("players")} style={{ "--seats": game.players.length }}>
      <div>
        {game.players.map((player, seat) => (
          <Steady
            key={seat}
            data={[
              player,
              game.goal,
              game.current,
              game.hand?.seat,
              own,
              !game.result,
              words.lang,
              view.company?.seats[seat],
            ]}
          >
            {() => (
              <Player
                player={player}
                seat={seat}
                isOwn={seat === own}
                where={view.company?.seats[seat]}
                game={game}
                table={table}
              />
            )}
          </Steady>
        ))}
      </div>
    </section>
  );
}

interface PlayerProps {
  player: Holdings;
  seat: number;
  isOwn: boolean;
  where?: Whereabouts;
  game: GameView;
  /** Not from the context, whose every change would draw it again. */
  table: Table;
}

function Player({ player, seat, isOwn, where, game, table: { words, t } }: PlayerProps) {
  const { name, color, rubies, tiles, cards, capacity } = player;
  const amounts: Chip[] = [
    ["lira", String(player.lira)],
    ...player.goods,
    ["wheelbarrow", String(capacity)],
    [`assistant-${seat}`, String(player.stack)],
  ];
  const faceUp = cards.filter((card) => card !== "back").map((card): Chip => [`card-${card}`, ""]);
  const cardNote = [t("holdings.cards", { count: cards.length }), spoken(words, faceUp)]
    .filter(Boolean)
    .join("\n");
  const summary = [
    t("holdings.rubies", { count: rubies, goal: game.goal }),
    spoken(words, [...amounts, ...tiles.map((tile): Chip => [`tile-${tile}`, ""])]),
    cardNote,
  ].join("\n");
  const fansOut = faceUp.length > 0 && cards.length <= MOST_CARDS_SHOWN && game.hand?.seat !== seat;
  const isCurrent = seat === game.current && !game.result;
  return (
    <div
      class={isCurrent ? "player paper current" : "player paper"}
      style={{ "--seat": color }}
      data-own={isOwn || undefined}
      role="img"
      tabIndex={0}
      aria-label={`${name}. ${summary}`}
      data-focus-note={summary.replaceAll(/ (?=\d)/g, "\u00a0")}
      data-title={name}
    >
      <header>
        <Icon symbol={`emblem-${seat}`} />
        {where && <Presence where={where} label={t(`company.where.${where}`)} />}
        <Name name={name} />
        {tiles.map((tile) => (
          <Icon key={tile} symbol={`tile-${tile}`} />
        ))}
        <span class="rubies" data-tip="ruby">
          {Array.from({ length: game.goal }, (_, index) => (
            <Icon key={index} symbol={index < rubies ? "ruby" : "ruby-empty"} />
          ))}
          {rubies > game.goal && `+${rubies - game.goal}`}
        </span>
        <span class="chip ruby-count" data-tip="ruby">
          <Icon symbol="ruby" />
          {rubies}
        </span>
      </header>
      <div class="amounts">
        {amounts.map(([symbol, amount]) => (
          <span key={symbol} class={amount === "0" ? "chip none" : "chip"} data-tip={symbol}>
            <Icon symbol={symbol} />
            {amount}
          </span>
        ))}
        <span class="chip fan" data-note={cardNote}>
          {(fansOut ? cards : ["back"]).map((card, index) => (
            <Icon key={index} symbol={`card-${card}`} />
          ))}
          {!fansOut && cards.length}
        </span>
      </div>
    </div>
  );
}

/** A name that is cut keeps its number, which is all that tells two bots of one level apart. */
function Name({ name }: { name: string }) {
  const [, words, number] = /^(.*?)(\s?\d?)$/s.exec(name) ?? [];
  return (
    <strong title={name}>
      <span>{words}</span>
      {number}
    </strong>
  );
}
