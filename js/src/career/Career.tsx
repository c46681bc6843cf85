import { Icon } from "../parts/Icon";
import type { CareerView, PastGame } from "../protocol";
import { dateIn, fillIn, useTable } from "../table";
import { Trend } from "./Trend";

/** One player's finished games: what recurs and a way to practise it, the trends, and the games themselves. */
export function Career({ career }: { career: CareerView }) {
  const { t, send } = useTable();
  const { labels, games, progress } = career;
  return (
    <div class="career">
      <header class="paper">
        <button type="button" class="button" onClick={() => send({ type: "show_career", show: false })}>
          {labels.back}
        </button>
        <h2>{t("career")}</h2>
        {career.players.length > 0 && (
          <select
            aria-label={labels.player}
            value={career.player}
            onChange={(event) => send({ type: "choose_player", player: event.currentTarget.value })}
          >
            {career.players.map(([key, name]) => (
              <option key={key} value={key}>
                {name}
              </option>
            ))}
          </select>
        )}
        <p>{career.summary || (!progress && labels.empty)}</p>
        {progress && (
          <label>
            {progress[0]}
            <progress value={progress[1]} />
          </label>
        )}
      </header>
      {games.length > 0 && (
        <>
          <Habits career={career} />
          <section class="paper">
            <Trend career={career} figure="loss" />
            <Trend career={career} figure="luck" />
            <Routes career={career} />
          </section>
          <section class="paper past-games" aria-label={labels.games}>
            <p class="heading">{labels.games}</p>
            <div>
              {games.toReversed().map((game) => (
                <GameRow key={game.id} game={game} labels={labels} />
              ))}
            </div>
          </section>
        </>
      )}
    </div>
  );
}

function Habits({ career: { labels, habits, puzzles } }: { career: CareerView }) {
  const { send } = useTable();
  return (
    <section class="paper habits" aria-label={labels.habits}>
      <p class="heading">{labels.habits}</p>
      {puzzles > 0 && (
        <button type="button" class="button main" data-once onClick={() => send({ type: "practise" })}>
          {fillIn(labels["practise.all"] ?? "", { count: puzzles })}
        </button>
      )}
      {habits.length === 0 && <p>{labels.no_habits}</p>}
      <ul>
        {habits.map(({ kind, name, detail, tip, share, canPractise }) => (
          <li key={kind}>
            <div>
              <b>{name}</b>
              <span class="bar" style={{ width: `${100 * share}%` }} />
              <small>{detail}</small>
              {tip}
            </div>
            {canPractise && (
              <button
                type="button"
                class="button"
                aria-label={`${labels.practise}: ${name}`}
                data-once
                onClick={() => send({ type: "practise", kind })}
              >
                {labels.practise}
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Routes({ career: { labels, routes } }: { career: CareerView }) {
  const most = Math.max(1, ...routes.flatMap(({ won, lost }) => [won ?? 0, lost ?? 0]));
  const cell = (rubies: number | null, kind: string) => (
    <td>
      {rubies !== null && <span class={kind} style={{ width: `${(65 * rubies) / most}%` }} />}
      {rubies?.toFixed(1) ?? "–"}
    </td>
  );
  return (
    <table class="routes">
      <caption class="heading">{labels.rubies}</caption>
      <tbody>
        <tr>
          <td />
          <th scope="col">{labels.in_wins}</th>
          <th scope="col">{labels.in_losses}</th>
        </tr>
        {routes.map(({ name, won, lost }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {cell(won, "bar")}
            {cell(lost, "bar lost")}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function GameRow({ game, labels }: { game: PastGame; labels: CareerView["labels"] }) {
  const { words, t, send } = useTable();
  const figures = [
    game.loss && `${labels.loss} ${game.loss[1]}`,
    game.luck && `${t("review.luck")} ${game.luck[1]}`,
  ];
  return (
    <button
      type="button"
      class="graded"
      data-once
      data-note={labels.open}
      onClick={() => send({ type: "resume", id: game.id, review: true })}
    >
      <span class="spread">
        <b>
          {game.isWon && <Icon symbol="ruby" isMute />} {game.result}
        </b>
        <small>{dateIn(words, game.when)}</small>
      </span>
      {game.against}
      <small>{figures.filter(Boolean).join(" · ")}</small>
    </button>
  );
}
