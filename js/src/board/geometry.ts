import type { Scene, Tile } from "../protocol";

/** A box as shares of the board, for the HTML that lies over it. */
export function boxOf(
  [width, height]: Scene,
  [, x, y, w, h]: [unknown, number, number, number, number, ...unknown[]],
) {
  const share = (length: number, whole: number) => `${(100 * length) / whole}%`;
  return { left: share(x, width), top: share(y, height), width: share(w, width), height: share(h, height) };
}

/** Where a place's badges begin, as a share of its height. */
export function previewTop([, , y, , height, previewY]: Tile): string {
  return `${(100 * (previewY - y)) / height}%`;
}
