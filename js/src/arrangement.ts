import type { Arrive } from "./protocol";

/** How the table is laid out. All lengths are in pixels before `zoom`. */
export interface Arrangement {
  /** For the screens without a board. */
  columns: "narrow" | "one" | "two";
  /** Whether the question stands beside the board or under it. */
  flow: "beside" | "stacked";
  shape: Arrive["shape"];
  /** Enlarges everything on a large screen. */
  zoom: number;
  /** Of the board alone. */
  boardScale: number;
  /** Whether the board is too small to read, so that full screen is offered. */
  isCramped: boolean;
  /** Whether there is so little room under the board that the players take two lines in all. */
  isTight: boolean;
  width: number;
  height: number;
}

/** Each board's size, and the scale at which its smallest text is 11 px. */
const BOARDS = {
  wide: { width: 640, height: 504, least: 11 / 12 },
  narrow: { width: 354, height: 370, least: 1 },
};
/** The widths from which the screens without a board have one full column, and two. */
const COLUMNS = { one: 600, two: 840 };
const PADDING = 6;
const TOOLBAR = 34;
/** Under a board that has the question beside it: the toolbar, and under a narrow one the players too. */
const UNDER = { wide: TOOLBAR, narrow: TOOLBAR + 56 };
const SIDE = { least: 230, share: 0.3, most: 440, tallest: 540 };
/** Under a stacked board: the toolbar, one's holdings, the hand and the question; at most, the log too. */
const BELOW = { squeezed: 230, least: 254, ample: 480, most: 680 };
const LEAST_HEIGHT = 420;
const ZOOM = { fromWidth: 1150, fromHeight: 640, most: 1.35 };

const CANDIDATES = [
  ["wide", "beside"],
  ["wide", "stacked"],
  ["narrow", "beside"],
  ["narrow", "stacked"],
] as const;

function scaleOf(
  shape: Arrangement["shape"],
  flow: Arrangement["flow"],
  width: number,
  height: number,
): number {
  const board = BOARDS[shape];
  if (flow === "stacked") return Math.min(width / board.width, (height - BELOW.least) / board.height);
  const side = Math.max(SIDE.least, Math.min(SIDE.share * width, width - board.width * board.least));
  return Math.min((width - side) / board.width, (height - UNDER[shape]) / board.height);
}

export function columnsIn(width: number): Arrangement["columns"] {
  return width < COLUMNS.one ? "narrow" : width < COLUMNS.two ? "one" : "two";
}

/** Chooses the wide board if it is legible in the room, and otherwise the largest narrow one. */
export function arrange(outerWidth: number, outerHeight: number, isFull: boolean): Arrangement {
  const roomy = Math.min(outerWidth / ZOOM.fromWidth, outerHeight / ZOOM.fromHeight);
  const zoom = Math.max(1, Math.min(roomy, ZOOM.most));
  const width = outerWidth / zoom - PADDING;
  const height = Math.max(LEAST_HEIGHT, outerHeight / zoom) - PADDING;
  const options = CANDIDATES.map(([shape, flow]) => ({
    shape,
    flow,
    scale: scaleOf(shape, flow, width, height),
  }));
  const { shape, flow, scale } =
    options.find((each) => each.shape === "wide" && each.scale >= BOARDS.wide.least) ??
    options.slice(2).reduce((best, each) => (each.scale > best.scale ? each : best));
  const board = BOARDS[shape];
  // In a low window, scrolling is better than a board that cannot be read.
  const widest = (flow === "beside" ? width - SIDE.least : width) / board.width;
  const boardScale = Math.max(scale, Math.min(board.least, widest));
  const [boardWidth, boardHeight] = [board.width * boardScale, board.height * boardScale];
  const [lowest, highest] =
    flow === "beside"
      ? [boardHeight + UNDER[shape], Math.max(boardHeight, SIDE.tallest) + TOOLBAR]
      : [boardHeight + BELOW.squeezed, boardHeight + BELOW.most];
  return {
    columns: columnsIn(width),
    flow,
    shape,
    zoom,
    boardScale,
    isCramped: boardScale < 0.95 * board.least,
    isTight: flow === "stacked" && height - boardHeight < BELOW.ample,
    width: (flow === "beside" ? Math.min(width, boardWidth + SIDE.most) : width) + PADDING,
    height: Math.max(lowest, isFull ? height : Math.min(height, highest)),
  };
}

/** The arrangement as CSS variables. A large or a tiny board is zoomed, and with it what lies over it. */
export function variablesOf({ shape, boardScale, isCramped, width, height, zoom }: Arrangement) {
  const boardZoom = isCramped ? boardScale : Math.max(1, boardScale);
  return {
    zoom,
    "--table-width": `${width}px`,
    "--table-height": `${height}px`,
    "--board-zoom": boardZoom,
    "--board-width": `${(BOARDS[shape].width * boardScale) / boardZoom}px`,
    "--board-span": `${BOARDS[shape].width * boardScale}px`,
    "--board-depth": `${BOARDS[shape].height * boardScale}px`,
  };
}
