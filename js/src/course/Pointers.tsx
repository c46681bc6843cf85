import { boxOf } from "../board/geometry";
import { Beckon } from "../parts/Beckon";
import type { GameView, LessonView, Pointers } from "../protocol";
import type { Decision } from "../side/decision";

interface Props {
  game: GameView;
  lesson: LessonView;
  decision: Decision;
}

/** Lies over the board: a veil on each place that does not matter, a frame on those that do, an arrow on the next. */
export function Spotlight({ game: { scene }, lesson, decision }: Props) {
  const kindOf = (place: number) => {
    const asked = lesson.question?.kind === "place" ? lesson.question : undefined;
    if (asked?.right.includes(place)) return "right";
    if (asked?.tried.includes(place)) return asked.stage === "guessed" ? "noted" : "tried";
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

/** Marks holdings and buttons from outside, so that the playing components need know nothing of lessons. */
export function Marks({ point, decision }: { point: Pointers; decision: Decision }) {
  const noted = point.holdings.map((each) => `.player:nth-child(${point.seat + 1}) ${HOLDINGS[each] ?? ""}`);
  return (
    <>
      <style>{`${noted.join()}{background:#ffe08a;border-radius:5px;box-shadow:0 0 0 1.5px var(--pointer)}`}</style>
      <Beckon click={{ ...point, place: point.next }} decision={decision} />
    </>
  );
}
