import { useEffect, useState } from "preact/hooks";
import { boxOf } from "../board/geometry";
import { Icon } from "../parts/Icon";
import type { HistogramView, RollsSoFar, Scene } from "../protocol";
import { useCourse } from "./useCourse";

const FRAME_MS = 90;
/** Room above the highest bar, for its figure and for the swings of the first rolls. */
const HEADROOM = 1.18;

interface Props {
  histogram: HistogramView;
  scene: Scene;
  onHide: () => void;
}

export function isOnBoard({ bars }: HistogramView): boolean {
  return bars.some(({ place }) => place);
}

/** The rolls as bars that grow, with a line at each exact figure. Bars for places stand on those places. */
export function Histogram({ histogram, scene, onHide }: Props) {
  const { c } = useCourse();
  const { bars, exact, frames } = histogram;
  const frame = useFrame(histogram);
  if (!frame) return null;
  const settled = [0, ...(frames.at(-1)?.heights.values ?? []), ...(exact?.values ?? [])];
  const [low, high] = [Math.min(...settled) * HEADROOM, Math.max(...settled) * HEADROOM || 1];
  const level = (value = 0) => `${100 * Math.max(0, Math.min(1, (value - low) / (high - low)))}%`;
  const columns = bars.map((bar, index) => {
    const [value = 0, truth] = [frame.heights.values[index], exact?.values[index]];
    const rolled = histogram.rolls ? frame.heights.texts[index] : undefined;
    const told = [
      bar.label,
      bar.counts && c("chart.counts"),
      rolled && `${c("chart.rolled")} ${rolled}`,
      exact && `${c("chart.exact")} ${exact.texts[index] ?? ""}`,
    ];
    const tile = scene[2].find(([place]) => place === bar.place);
    return (
      <div
        key={index}
        class="tally-bar"
        role="img"
        aria-label={told.filter(Boolean).join(", ")}
        data-counts={bar.counts ? true : undefined}
        style={{
          ...(tile && boxOf(scene, tile)),
          "--from": level(Math.min(value, 0)),
          "--to": level(Math.max(value, 0)),
          "--zero": level(),
          "--exact": level(truth),
        }}
      >
        <span class="gauge">
          <i />
          {exact && <u />}
        </span>
        <b>{bar.label}</b>
        <span class="rolled">{rolled}</span>
        <span class="exact">{exact?.texts[index]}</span>
      </div>
    );
  });
  if (isOnBoard(histogram)) return <div class="on-places">{columns}</div>;
  return (
    <figure class="histogram paper" data-rolls={histogram.rolls}>
      <figcaption>
        <strong>{histogram.title}</strong>
        <button type="button" class="button quiet" onClick={onHide}>
          {c("chart.hide")}
        </button>
      </figcaption>
      <Legend histogram={histogram} frame={frame} />
      <div class="tally-bars">{columns}</div>
      <small>{histogram.axis}</small>
    </figure>
  );
}

/** The legend of bars that stand on the board, where there is no room for it. */
export function PlacesLegend({ histogram }: { histogram: HistogramView }) {
  const frame = useFrame(histogram);
  return frame ? <Legend histogram={histogram} frame={frame} /> : null;
}

function Legend({ histogram: { exact, rolls }, frame }: { histogram: HistogramView; frame: RollsSoFar }) {
  const { c } = useCourse();
  return (
    <p class="legend">
      {rolls > 0 && (
        <span class="rolled">
          <i /> {frame.title} <b>{frame.heights.summary}</b>
        </span>
      )}
      {exact && (
        <span class="exact">
          <u /> {c("chart.exact")} <b>{exact.summary}</b>
        </span>
      )}
      <span class="last">
        {frame.dice.map((face, index) => (
          <Icon key={index} symbol={`die-${face}`} isMute />
        ))}
      </span>
    </p>
  );
}

/** Plays a new batch of rolls frame by frame, unless motion is to be reduced. */
function useFrame({ frames, rolls }: HistogramView): RollsSoFar | undefined {
  const [played, setPlayed] = useState({ rolls, index: 0 });
  const last = frames.length - 1;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const index = isStill ? last : Math.min(last, played.rolls === rolls ? played.index : 0);
  useEffect(() => {
    if (index === last) return;
    const timer = setTimeout(() => setPlayed({ rolls, index: index + 1 }), FRAME_MS);
    return () => clearTimeout(timer);
  }, [rolls, index, last]);
  return frames[index];
}
