import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Steady } from "../parts/Steady";
import type { Scene, Sprite } from "../protocol";

/** The places with their live state. This layer holds still while the pieces above it travel. */
export function Ground({ scene: [width, height, tiles, sprites, labels] }: { scene: Scene }) {
  return (
    <svg class="ground" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      {tiles.map(([place, x, y, w, h]) => (
        <use key={place} href={`#place-${place}`} x={x} y={y} width={w} height={h} />
      ))}
      {sprites.map(([key, symbol, x, y, w, h, topic]) => (
        <use key={key} href={`#${symbol}`} x={x} y={y} width={w} height={h} data-tip={topic || undefined} />
      ))}
      {labels.map(([text, x, y, size, anchor, fill, fit], index) => (
        <text
          key={`label ${index}`}
          x={x}
          y={y}
          font-size={size}
          text-anchor={anchor}
          fill={fill}
          textLength={fit || undefined}
          lengthAdjust="spacingAndGlyphs"
        >
          {text}
        </text>
      ))}
    </svg>
  );
}

/** Pieces that look alike are keyed by where they stand. One that left hands its key to one that came. */
function useTravelKeys(pieces: Sprite[]): string[] {
  const known = useRef(new Map<string, { symbol: string; key: string }>());
  const made = useRef(0);
  const present = new Set(pieces.map(([id]) => id));
  const gone = [...known.current].filter(([id]) => !present.has(id)).map(([, piece]) => piece);
  const inherited = (symbol: string) => {
    const index = symbol === "neutral" ? gone.findIndex((piece) => piece.symbol === symbol) : -1;
    return index < 0 ? String(made.current++) : (gone.splice(index, 1)[0]?.key ?? "");
  };
  known.current = new Map(
    pieces.map(([id, symbol]) => [id, { symbol, key: known.current.get(id)?.key ?? inherited(symbol) }]),
  );
  return [...known.current.values()].map(({ key }) => key);
}

interface PiecesProps {
  scene: Scene;
  isDimmed: (place: number) => boolean;
  /** What lies over the places and under the pieces. */
  children?: ComponentChildren;
}

export function Pieces({ scene: [width, height, tiles, , , pieces], isDimmed, children }: PiecesProps) {
  const keys = useTravelKeys(pieces);
  // In shares of the board, since WebKit would apply the board's zoom to pixels twice.
  const shiftTo = (x: number, y: number) => `translate(${(100 * x) / width}%,${(100 * y) / height}%)`;
  return (
    <svg class="pieces" viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
      {tiles.map(([place, x, y, w, h]) => (
        <rect
          key={`shade ${place}`}
          class={isDimmed(place) ? "shade on" : "shade"}
          x={x}
          y={y}
          width={w}
          height={h}
          rx={4}
        />
      ))}
      {children}
      {pieces.map(([, symbol, x, y, w, h, topic], index) => (
        <Steady key={keys[index]} data={[pieces[index], width, height]}>
          {() => (
            <g class="piece" style={{ transform: shiftTo(x, y) }}>
              <use href={`#${symbol}`} width={w} height={h} data-tip={topic || undefined} />
            </g>
          )}
        </Steady>
      ))}
    </svg>
  );
}
