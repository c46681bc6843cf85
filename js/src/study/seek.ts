import { useEffect, useRef, useState } from "preact/hooks";
import type { GameView } from "../protocol";
import { useTable } from "../table";

const GAP_MS = 40;
const AUTOPLAY_MS = 650;

/**
 * The step that is wanted, which may be ahead of the one shown, and the way to ask for another.
 * One request travels at a time, and of those made meanwhile only the last is sent.
 */
export function useSeek(game: GameView): [number, (step: number) => void] {
  const { fetch } = useTable();
  const [wanted, setWanted] = useState<number | null>(null);
  const latest = useRef<number | null>(null);
  const pursue = async () => {
    let sent = null;
    while (sent !== latest.current) {
      sent = latest.current;
      const gap = new Promise((resolve) => setTimeout(resolve, GAP_MS));
      await Promise.all([fetch({ type: "seek", step: sent }), gap]);
    }
    latest.current = null;
    setWanted(null);
  };
  const seek = (step: number) => {
    const isIdle = latest.current === null;
    latest.current = Math.max(0, Math.min(step, game.steps));
    setWanted(latest.current);
    if (isIdle) void pursue();
  };
  return [Math.min(wanted ?? game.step, game.steps), seek];
}

/** Goes on by a step each time that one has been shown for a while, until the last. */
export function useAutoplay(game: GameView, seek: (step: number) => void): [boolean, (on: boolean) => void] {
  const [isPlaying, setPlaying] = useState(false);
  const next = useRef<() => void>(undefined);
  next.current = () => {
    if (game.step < game.steps) seek(game.step + 1);
    if (game.step + 1 >= game.steps) setPlaying(false);
  };
  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => next.current?.(), AUTOPLAY_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, game.step]);
  return [isPlaying, setPlaying];
}
