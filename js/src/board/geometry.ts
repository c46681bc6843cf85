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

/** Where a line that may be wider than its place stands under the place's name, so that it stays on the board. */
export function bandOf(scene: Scene, [place, x, , width, height, previewY]: Tile) {
  const { top, width: minWidth } = boxOf(scene, [place, x, previewY, width, height]);
  const along = (100 * x) / (scene[0] - width);
  return { top, minWidth, left: `${along}%`, translate: `${-along}%` };
}
