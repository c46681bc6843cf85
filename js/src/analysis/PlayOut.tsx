import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PageProps } from "../drawer/tabs";
import { Switch } from "../parts/Controls";
import type { CandidateView, PlayOutView, TrialView } from "../protocol";
import { useTable } from "../table";
import { arrowsOfAll, useOnBoard } from "./onBoard";
import { NoTurns } from "./BestTurns";

const GAMES = ["50", "200", "1000"];

/** The games that are running or were played from here; without any, the choice of turns for them. */
export function PlayOut(page: PageProps) {
  const { playOut, findings } = useTable().view.analysis ?? {};
  const [wantsOthers, setWantsOthers] = useState(false);
  if (playOut && !wantsOthers)
    return <Results page={page} run={playOut} onOthers={() => setWantsOthers(true)} />;
  return findings?.turns.length ? (
    <Choice page={page} turns={findings.turns} />
  ) : (
    <NoTurns findings={findings} />
  );
}

/** Takes the focus if the button that brought this part has gone with it. */
function useDroppedFocus<Target extends HTMLElement>() {
  const ref = useRef<Target>(null);
  useLayoutEffect(() => {
    const isKeyboard = ref.current?.closest("[data-keyboard]");
    if (isKeyboard && document.activeElement === document.body) ref.current?.focus();
  }, []);
  return ref;
}

function Choice({ page, turns: latest }: { page: PageProps; turns: CandidateView[] }) {
  const { t, sendAboutGame } = useTable();
  // Once a box is ticked, deeper thought no longer changes the list.
  const [own, setOwn] = useState<{ turns: CandidateView[]; chosen: CandidateView[] } | null>(null);
  const turns = own?.turns ?? latest;
  const rival = turns.slice(1).find((turn) => turn.played) ?? turns[1];
  const chosen = own?.chosen ?? turns.filter((turn, rank) => rank === 0 || turn === rival);
  const toggle = (turn: CandidateView) =>
    setOwn({ turns, chosen: turns.filter((each) => chosen.includes(each) !== (each === turn)) });
  const [games, setGames] = useState("200");
  const start = () =>
    sendAboutGame({ type: "play_out", turns: chosen.map((turn) => turn.notation), games: Number(games) });
  useOnBoard(page, {
    arrows: arrowsOfAll(turns.map((turn) => (chosen.includes(turn) ? turn : { legs: [] }))),
  });
  return (
    <>
      <div class="row">
        <small aria-hidden="true">{t("play_out.games")}</small>
        <Switch
          label={t("play_out.games")}
          options={GAMES.map((each) => [each, each])}
          value={games}
          onChange={setGames}
        />
        <button
          type="button"
          class="button main"
          ref={useDroppedFocus<HTMLButtonElement>()}
          aria-disabled={!chosen.length || undefined}
          data-note={chosen.length ? undefined : t("play_out.none")}
          data-once
          onClick={chosen.length ? start : undefined}
        >
          {t("play_out.start")}
        </button>
      </div>
      <p class="heading">{t("play_out.choose")}</p>
      {turns.map((turn, rank) => (
        <label key={rank} class="candidate">
          <input type="checkbox" checked={chosen.includes(turn)} onChange={() => toggle(turn)} />
          <span class="rank">{rank + 1}</span>{" "}
          {turn.played && <mark>{t(`analysis.played.${turn.played}`)}</mark>} {turn.text}
        </label>
      ))}
    </>
  );
}

function Results({ page, run, onOthers }: { page: PageProps; run: PlayOutView; onOthers: () => void }) {
  const { t, send, sendAboutGame } = useTable();
  const { title, about, step, isRunning, trials } = run;
  const [done, games] = run.progress;
  const isHere = step === page.game.step;
  useOnBoard(page, { arrows: isHere ? arrowsOfAll(trials) : [] });
  const [label, onClick] = isRunning
    ? ["play_out.stop", () => send({ type: "stop_play_out" })]
    : done < games
      ? ["play_out.resume", () => sendAboutGame({ type: "resume_play_out" })]
      : ["play_out.other", onOthers];
  return (
    <>
      <div class="row">
        <label class="progress">
          {t("play_out.progress", { done, games })}
          <progress value={done} max={games} />
        </label>
        <button type="button" class="button" ref={useDroppedFocus<HTMLButtonElement>()} onClick={onClick}>
          {t(label)}
        </button>
        {!isRunning && done < games && (
          <button type="button" class="button" onClick={onOthers}>
            {t("play_out.other")}
          </button>
        )}
      </div>
      <p class="heading spread">
        {title}
        {!isHere && step !== null && (
          <button type="button" class="button quiet" onClick={() => send({ type: "seek", step })}>
            {t("play_out.show")}
          </button>
        )}
      </p>
      {trials.map((trial, rank) => (
        <Trial key={rank} trial={trial} rank={rank} isRunning={isRunning} />
      ))}
      <footer>
        <small>{about}</small>
      </footer>
    </>
  );
}

/** A verdict waits until the games stop: an interval that is watched all along will at some time mislead. */
function Trial({ trial, rank, isRunning }: { trial: TrialView; rank: number; isRunning: boolean }) {
  const { t } = useTable();
  const { text, isPlayed, share, difference, verdict } = trial;
  const [low, mean, high] = (share?.thousandths ?? [0, 0, 0]).map((each) => `${each / 10}%`);
  return (
    <div class="candidate trial">
      <span class="rank">{rank + 1}</span>
      <b class="value">{share?.text ?? "…"}</b> {isPlayed && <mark>{t("analysis.played.wholly")}</mark>}{" "}
      {text}
      {share && (
        <small class="interval">
          <span style={{ "--low": low, "--mean": mean, "--high": high }} />
          {share.interval}
        </small>
      )}
      {verdict && (
        <small>
          <b>{t(`play_out.${isRunning ? "so_far" : verdict}`)}</b> {difference}
        </small>
      )}
    </div>
  );
}
