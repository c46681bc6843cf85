import type { Scene, Tile } from "../protocol";

/** A box as shares of the board, for the HTML that lies over it. */
export function boxOf(
  [width, height]: Scene,
  [, x, y, w, h]: [unknown, number, number, number, number, ...unknown[]],
) {
  const share = (length: number, whole: number) => `${(100 * length) / whole}%`;
  return { left: share(x, width), top: share(y, height), width: share(w, width), height: share(h, height) };
}

const DIRECTIONS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The place that an arrow key leads to: the same one at the edge, and none for any other key. */
function neighbour(tiles: Tile[], [place, x, y]: Tile, key: string): number | undefined {
  const direction = DIRECTIONS[key];
  if (!direction) return undefined;
  const distance = ([, tx, ty]: Tile) => Math.abs(tx - x) + Math.abs(ty - y);
  const inLine = tiles.filter(
    ([, tx, ty]) => Math.sign(tx - x) === direction[0] && Math.sign(ty - y) === direction[1],
  );
  return inLine.sort((a, b) => distance(a) - distance(b))[0]?.[0] ?? place;
}

/** For a place's button: an arrow key moves the focus to the neighbour's. */
export function walk(event: KeyboardEvent, tiles: Tile[], tile: Tile): void {
  const next = neighbour(tiles, tile, event.key);
  if (next === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  const board = (event.currentTarget as Element).parentElement;
  board?.querySelector<HTMLElement>(`[data-place="${next}"]`)?.focus();
}
