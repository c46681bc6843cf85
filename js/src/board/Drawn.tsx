import type { Marks, Scene, Tile } from "../protocol";

/** An arrow between two places. A `label` of one or two characters stands on its shaft. */
export interface Arrow {
  from: number;
  to: number;
  kind?: "bold" | "thin" | "dashed";
  label?: string;
}

interface Props {
  scene: Scene;
  marks: (Marks | null | undefined)[];
  arrows: Arrow[];
  selected?: number | null;
}

/** The width of a place for which the lengths below are given. */
const FULL_WIDTH = 155;

/** Rings and arrows, for the layer under the pieces. Their shapes tell them from every frame on the board. */
export function Drawn({ scene, marks, arrows, selected }: Props) {
  const rings = new Set(marks.flatMap((each) => each?.[0] ?? []));
  const kept = marks.flatMap((each) => each?.[1] ?? []).map(([from, to]): Arrow => ({ from, to }));
  const byEnds = new Map([...kept, ...arrows].map((arrow) => [`${arrow.from} ${arrow.to}`, arrow]));
  if (!rings.size && !byEnds.size && !selected) return null;
  const tiles = new Map(scene[2].map((tile) => [tile[0], tile]));
  return (
    <g class="drawn">
      {scene[2].map((tile) => rings.has(tile[0]) && <Ring key={tile[0]} tile={tile} />)}
      {scene[2].map((tile) => tile[0] === selected && <Corners key={tile[0]} tile={tile} />)}
      {[...byEnds].map(([ends, arrow]) => {
        const [start, end] = [tiles.get(arrow.from), tiles.get(arrow.to)];
        return start && end && start !== end && <Shaft key={ends} arrow={arrow} start={start} end={end} />;
      })}
    </g>
  );
}

/** The middle of a place's picture, between its ribbon and its plaque. */
function centreOf([, x, y, width, height]: Tile): [number, number] {
  return [x + width / 2, y + height * 0.46];
}

function scaleOf(tile: Tile): number {
  return Math.max(0.7, tile[3] / FULL_WIDTH);
}

function Ring({ tile }: { tile: Tile }) {
  const [cx, cy] = centreOf(tile);
  const shape = { cx, cy, rx: tile[3] * 0.44, ry: tile[4] * 0.28 };
  return (
    <g data-ring={tile[0]} style={{ "--scale": scaleOf(tile) }}>
      <ellipse class="edge" {...shape} />
      <ellipse class="ink" {...shape} />
    </g>
  );
}

/** Four brackets, as in a viewfinder, around the picture of the place that is selected. */
function Corners({ tile }: { tile: Tile }) {
  const [x, y] = centreOf(tile);
  const [across, down, arm] = [tile[3] * 0.46, tile[4] * 0.27, 16 * scaleOf(tile)];
  const corner = (right: number, below: number) =>
    `M${x + right * (across - arm)} ${y + below * down}h${right * arm}v${-below * arm}`;
  const path = corner(-1, -1) + corner(1, -1) + corner(1, 1) + corner(-1, 1);
  return (
    <g data-selected={tile[0]} style={{ "--scale": scaleOf(tile) }}>
      <path class="edge" d={path} />
      <path class="ink" d={path} />
    </g>
  );
}

/** It bows to its right, so that neither the way back nor a longer way in the same direction hides it. */
function Shaft({ arrow, start, end }: { arrow: Arrow; start: Tile; end: Tile }) {
  const { from, to, kind = "bold", label } = arrow;
  const scale = scaleOf(start);
  const [[x, y], [endX, endY]] = [centreOf(start), centreOf(end)];
  const length = Math.hypot(endX - x, endY - y);
  const [alongX, alongY] = [(endX - x) / length, (endY - y) / length];
  const at = (along: number, right: number) =>
    [x + along * alongX - right * alongY, y + along * alongY + right * alongX] as const;
  const [tail, bow, neck] = [
    at(8 * scale, 5 * scale),
    at(length / 2, 10 * scale + length / 14),
    at(length - 26 * scale, 7 * scale),
  ];
  const shaft = `M${tail.join()}Q${bow.join()} ${neck.join()}`;
  const degrees = (Math.atan2(neck[1] - bow[1], neck[0] - bow[0]) * 180) / Math.PI;
  const size = scale * (kind === "bold" ? 1 : 0.75);
  const head = {
    d: "M-2-12L20 0-2 12z",
    transform: `translate(${neck.join()})rotate(${degrees})scale(${size})`,
  };
  const behindHead = at(length - 35 * scale, 9 * scale); // the middle may lie under the frame of a place
  return (
    <g class={kind} data-arrow={`${from} ${to}`} style={{ "--scale": scale }}>
      <path class="edge" d={shaft} />
      <path class="head" {...head} />
      <path class="ink" d={shaft} />
      {label && (
        <g class="label" transform={`translate(${behindHead.join()})`}>
          <circle r={9} />
          <text y={4}>{label}</text>
        </g>
      )}
    </g>
  );
}
