import { useEffect, useRef, useState } from "preact/hooks";
import { Chips, Icon } from "../parts/Icon";
import type { GameView, Happening } from "../protocol";
import { bandOf } from "./geometry";

const SHOWN_MS = 2200;
const MOST_SHOWN = 6;

/** Dice, gains and payments, for a moment over the place where they happened. */
export function Events({ game }: { game: GameView }) {
  const [shown, setShown] = useState<(Happening & { key: number })[]>([]);
  const made = useRef(0);
  const step = useRef(game.step);
  useEffect(() => {
    if (game.step < step.current) setShown([]); // they are in the future now
    step.current = game.step;
  }, [game.step]);
  useEffect(() => {
    if (!game.events.length) return;
    const fresh = game.events.map((event) => ({ ...event, key: made.current++ }));
    setShown((earlier) => [...earlier, ...fresh].slice(-MOST_SHOWN));
    const newest = made.current;
    setTimeout(() => setShown((events) => events.filter(({ key }) => key >= newest)), SHOWN_MS);
  }, [game.events]);

  const tiles = game.scene[2];
  const rowOf = (place: number | null) => tiles.find((tile) => tile[0] === place)?.[2];
  return (
    <>
      {tiles.map((tile) => {
        const here = shown.filter(({ place }) => place === tile[0]).toReversed();
        // Two places of one row would write over each other, so the newer has it.
        const newest = shown.findLast(({ place }) => rowOf(place) === tile[2]);
        return newest?.place !== tile[0] ? null : (
          <div key={tile[0]} class="events" style={bandOf(game.scene, tile)} aria-hidden="true">
            {here.map(({ key, seat, chips }) => (
              <div key={key} class="event">
                <Icon symbol={`emblem-${seat}`} />
                <Chips chips={chips} />
              </div>
            ))}
          </div>
        );
      })}
    </>
  );
}
