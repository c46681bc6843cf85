import type { GameView, InPractice, PracticeView } from "../protocol";
import { Game } from "../screens/Game";
import { dateIn, useTable } from "../table";

/** A mistake from one's own games, on the board, with a card that sets the task and gives the verdict. */
export function Practice({ game, practice }: { game: GameView; practice: PracticeView }) {
  const { words, sendAboutGame } = useTable();
  const { labels, stage, canRetry, hasNext, canLeave } = practice;
  const isSettled = stage === "solved" || stage === "shown";
  const button = (ask: InPractice["ask"], label: string, isMain = false) => (
    <button
      type="button"
      key={ask}
      class={isMain ? "button main" : "button"}
      data-once
      onClick={() => sendAboutGame({ type: "practice", ask })}
    >
      {labels[label]}
    </button>
  );
  const card = (
    <section class="practice paper" aria-label={practice.title} data-stage={stage}>
      <p class="spread">
        <b>{practice.title}</b> <small>{dateIn(words, practice.when)}</small>
      </p>
      <p role="status">{practice.text}</p>
      <div class="row">
        {canRetry && button("again", "again", stage === "failed")}
        {!isSettled && button("answer", "answer")}
        {hasNext && button("next", isSettled ? "next" : "skip", isSettled)}
        {canLeave && button("leave", "back", isSettled && !hasNext)}
      </div>
    </section>
  );
  return <Game game={game} note={card} />;
}
