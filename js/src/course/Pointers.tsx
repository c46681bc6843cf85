import { boxOf } from "../board/geometry";
import type { GameView, LessonView, Pointers } from "../protocol";
import { type Decision, MAIN } from "../side/decision";

interface Props {
  game: GameView;
  lesson: LessonView;
  decision: Decision;
}

/** Lies over the board: a veil on each place that does not matter, a frame on those that do, an arrow on the next. */
export function Spotlight({ game: { scene }, lesson, decision }: Props) {
  const kindOf = (place: number) => {
    if (place === lesson.point?.next && decision.key === lesson.point.panel) return "pointed";
    if (lesson.point?.places.includes(place)) return "noted";
    return lesson.lit.includes(place) ? "" : "veiled";
  };
  const veiled = scene[2].flatMap(([place]) => (kindOf(place) === "veiled" ? `[data-place="${place}"]` : []));
  return (
    <>
      <style>{`.place:is(${veiled.join()}):not(:hover,:focus-visible){opacity:0}`}</style>
      {scene[2].map((tile) => (
        <span
          key={tile[0]}
          class={`spot ${kindOf(tile[0])}`}
          style={boxOf(scene, tile)}
          data-spot={tile[0]}
        />
      ))}
    </>
  );
}

const HOLDINGS: Record<string, string> = {
  rubies: ".rubies",
  lira: '.chip[data-tip="lira"]',
  goods: '.chip[data-tip^="good-"]',
  stack: '.chip[data-tip^="assistant-"]',
  cards: ".fan",
  tiles: '.icon[data-tip^="tile-"]',
};

/** A selector for the button to click next: the way to the right panel, a piece of its builder, or the action. */
function nextButton({ action, panel, next, pieces }: Pointers, decision: Decision) {
  if (!action) return undefined;
  if (decision.key !== panel) {
    return decision.key === MAIN
      ? `:is([data-opens="${panel}"], .held[data-tip="${panel}"])`
      : `[data-opens="${MAIN}"]`;
  }
  if (next) return undefined;
  const words = decision.panel?.builder?.pieces.map(({ word }) => word) ?? [];
  const count = (chosen: boolean[] | undefined, word: string) =>
    words.filter((each, index) => each === word && chosen?.[index]).length;
  // Two pieces of one kind are as good as each other.
  const piece = words.findIndex((word, index) => {
    const surplus = count(decision.chosen, word) - count(pieces, word);
    return decision.chosen[index] ? surplus > 0 : surplus < 0;
  });
  return pieces?.length && piece >= 0
    ? `.toggle:nth-child(${piece + 1})`
    : `.choices :is([data-action="${action}"], [data-asks="${action}"])`;
}

/** Marks holdings and buttons from outside, so that the playing components need know nothing of lessons. */
export function Marks({ point, decision }: { point: Pointers; decision: Decision }) {
  const noted = point.holdings.map((each) => `.player:nth-child(${point.seat + 1}) ${HOLDINGS[each] ?? ""}`);
  const button = nextButton(point, decision);
  return (
    <>
      <style>{`${noted.join()}{background:#ffe08a;border-radius:5px;box-shadow:0 0 0 1.5px var(--pointer)}`}</style>
      {button && (
        <style>{`.side ${button}{outline:3px solid var(--pointer);outline-offset:1px;animation:beckon 1.2s 6}`}</style>
      )}
    </>
  );
}
