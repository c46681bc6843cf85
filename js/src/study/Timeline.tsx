import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Tool } from "../parts/Controls";
import type { GameView, TimelineView } from "../protocol";
import { useTable } from "../table";
import { useAutoplay, useSeek } from "./seek";

const SIGNS = {
  first: "M3.5 3v10M12 3 7 8l5 5",
  previous_turn: "M7.5 4 3.5 8l4 4M12.5 4l-4 4 4 4",
  back: "M10 3 5 8l5 5",
  forward: "m6 3 5 5-5 5",
  next_turn: "m8.5 4 4 4-4 4M3.5 4l4 4-4 4",
  last: "M12.5 3v10M4 3l5 5-5 5",
};
const PLAY = "M4.5 2.5v11L13 8zM6 5.5v5L10 8z";
const PAUSE = "M5 3v10M11 3v10";
const MOST_NUMBERED = 6;

type Jump = keyof typeof SIGNS;

const KEYS: Record<string, Jump | undefined> = {
  Home: "first",
  "Shift ArrowLeft": "previous_turn",
  ArrowLeft: "back",
  ArrowRight: "forward",
  "Shift ArrowRight": "next_turn",
  End: "last",
};
const HAS_OWN_KEYS = '.place, .dialog, .menu, textarea, input:not([type="range"])';

interface Props {
  game: GameView;
  timeline: TimelineView;
}

export function Timeline({ game, timeline }: Props) {
  const { t } = useTable();
  const [step, seek] = useSeek(game);
  const [isPlaying, setPlaying] = useAutoplay(game, seek);
  const targets: Record<Jump, number> = {
    first: timeline.first,
    previous_turn: timeline.previousTurn,
    back: Math.max(timeline.first, step - 1),
    forward: Math.min(step + 1, game.steps),
    next_turn: timeline.nextTurn,
    last: game.steps,
  };
  const go = (to: number) => {
    setPlaying(false);
    if (to !== step) seek(to);
  };
  const togglePlaying = () => {
    if (!isPlaying && step === game.steps) seek(timeline.first);
    setPlaying(!isPlaying);
  };
  const slider = useRef<HTMLInputElement>(null);
  useKeys(slider, (jump) => go(targets[jump]));

  const button = (jump: Jump) => (
    <Tool
      key={jump}
      label={t(`timeline.${jump}`)}
      path={SIGNS[jump]}
      disabled={targets[jump] === step}
      onClick={() => go(targets[jump])}
    />
  );
  return (
    <div class="timeline" role="group" aria-label={t("timeline")}>
      <div class="jumps">
        {(["first", "previous_turn", "back"] as const).map(button)}
        <Tool
          label={t(isPlaying ? "timeline.pause" : "timeline.play")}
          path={isPlaying ? PAUSE : PLAY}
          disabled={game.steps === timeline.first}
          onClick={togglePlaying}
        />
        {(["forward", "next_turn", "last"] as const).map(button)}
      </div>
      <div class="track" style={{ "--done": (step - timeline.first) / (game.steps - timeline.first || 1) }}>
        <Marks game={game} timeline={timeline} />
        <input
          type="range"
          ref={slider}
          min={timeline.first}
          max={game.steps}
          value={step}
          aria-label={t("timeline.step")}
          aria-valuetext={t("timeline.at", { step, steps: game.steps, round: game.round })}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
      </div>
      <span class="counter" style={{ minWidth: `${2 * String(game.steps).length + 1}ch` }} aria-hidden="true">
        {step}/{game.steps}
      </span>
    </div>
  );
}

/** Takes the keys of the whole table. The slider gets the focus, lest a place take it and the next key. */
function useKeys(slider: RefObject<HTMLElement | null>, onJump: (jump: Jump) => void): void {
  const latest = useRef(onJump);
  latest.current = onJump;
  useLayoutEffect(() => {
    const root = slider.current?.closest<HTMLElement>(".istanbul");
    const onKey = (event: KeyboardEvent) => {
      const jump = KEYS[event.shiftKey ? `Shift ${event.key}` : event.key];
      const isForOthers = event.altKey || event.ctrlKey || event.metaKey;
      if (!jump || isForOthers || (event.target as Element).closest(HAS_OWN_KEYS)) return;
      event.preventDefault();
      slider.current?.focus({ preventScroll: true });
      latest.current(jump);
    };
    root?.addEventListener("keydown", onKey);
    return () => root?.removeEventListener("keydown", onKey);
  }, [slider]);
}

function Marks({ game, timeline: { rounds, rubies, first } }: Props) {
  const left = (step: number) => `${(100 * (step - first)) / (game.steps - first)}%`;
  const stride = (rounds[1]?.[1] ?? 1) - (rounds[0]?.[1] ?? 0);
  const numbered = rounds.length > MOST_NUMBERED ? 5 * stride : 1;
  return (
    <div class="ticks" aria-hidden="true">
      {rounds.map(([step, round]) => (
        <span key={round} class="tick" style={{ left: left(step) }}>
          {round % numbered === 0 && <span>{round}</span>}
        </span>
      ))}
      {rubies.map(([step, seat], index) => (
        <svg key={index} class="won" style={{ left: left(step) }}>
          <use href={`#emblem-${seat}`} />
        </svg>
      ))}
    </div>
  );
}
