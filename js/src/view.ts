/** What the kernel sends. `istanbul_widget/ui/view/` builds the same shapes, and leaves out empty fields. */

import type { EditorView } from "./editor/view";
import type { ReviewStatus } from "./review/view";
import type { TimelineView } from "./study/view";

export type Chip = [symbol: string, text: string];
export type Tile = [place: number, x: number, y: number, width: number, height: number, previewY: number];
export type Sprite = [
  key: string,
  symbol: string,
  x: number,
  y: number,
  width: number,
  height: number,
  topic: string,
];
export type Label = [
  text: string,
  x: number,
  y: number,
  size: number,
  anchor: string,
  fill: string,
  fit: number,
];
export type Scene = [
  width: number,
  height: number,
  tiles: Tile[],
  sprites: Sprite[],
  labels: Label[],
  pieces: Sprite[],
];

export interface Offer {
  label: string;
  action?: string;
  icon?: string;
  chips?: Chip[];
  note?: string;
  reason?: string;
  confirm?: string;
  opens?: string;
  tone?: "main" | "quiet";
}

export interface Group {
  offers: Offer[];
  title?: string;
  grid?: boolean;
  beside?: boolean;
}

export interface Target {
  action?: string;
  costs?: Chip[];
  gains?: Chip[];
  warning?: string;
  notes?: string[];
  reason?: string;
  confirm?: string;
}

export interface Piece {
  word: string;
  icon: string;
  label: string;
  chosen: boolean;
  place?: number;
}

export interface Builder {
  word: string;
  pieces: Piece[];
  results: Offer[];
}

export interface Panel {
  ask: string;
  groups?: Group[];
  targets?: Record<number, Target>;
  builder?: Builder;
}

export interface Holdings {
  name: string;
  color: string;
  rubies: number;
  lira: number;
  goods: Chip[];
  capacity: number;
  stack: number;
  tiles: string[];
  cards: string[];
}

export interface Hand {
  seat: number;
  cards: { card: string; count: number; reason?: string }[];
  faceDown?: number;
  canHide?: boolean;
}

export interface Happening {
  seat: number;
  place: number;
  chips: Chip[];
}

export interface Line {
  start: number;
  step: number;
  round: number;
  seat: number;
  text: string;
  rubies?: number;
  comments?: string[];
}

export interface Result {
  headline: string;
  verdict: string;
  decidedBy: number;
  ranking: { rank: number; seat: number; score: number[] }[];
}

export interface GameView {
  step: number;
  steps: number;
  round: number;
  current: number;
  goal: number;
  lastRound: boolean;
  turn: string;
  site: number;
  ways: [place: number, missing: Chip[]][];
  scene: Scene;
  statuses: Record<number, string[]>;
  players: Holdings[];
  hand: Hand | null;
  panels: Record<string, Panel>;
  events: Happening[];
  log: Line[];
  result: Result | null;
}

export interface Controls {
  undo: "free" | "ask" | null;
  redo: boolean;
  isHost: boolean;
  isSpectator: boolean;
  study: boolean;
  coach: boolean;
  canAskHint: boolean;
  canDownload: boolean;
  /** Whether another game can take this one's place with nothing lost. */
  keepsOldGame: boolean;
  pace: string;
  paces: string[];
  paused: boolean;
  botToAct: boolean;
  botTrouble: string;
}

/** Empty while the coach thinks. `more` names the next step; the rest is what to point at. */
export interface Hint {
  text?: string;
  reason?: string;
  more?: "place" | "move";
  place?: number;
  action?: string;
  opens?: string;
}

export type Rows = number[][];
export type Rules = Record<string, number | boolean | string>;

export interface SeatForm {
  name: string;
  level: string | null;
}

export interface SetupView {
  seats: SeatForm[];
  seatRange: [fewest: number, most: number];
  seatNames: string[];
  levels: Record<string, string>;
  botNames: Record<string, string>;
  layout: string | Rows;
  layouts: Record<string, [name: string, rows: Rows]>;
  places: Record<number, string>;
  rules: Rules;
  presets: Record<string, Rules>;
  dice: string;
  saved: { id: string; names: string; round: number; when: string }[];
  canReturn: boolean;
  coach: boolean;
}

export interface View {
  revision: string;
  notice: string;
  /** Only while the board stands in a wide output and in a narrow one. */
  narrowScene?: Scene;
  setup?: SetupView;
  game?: GameView;
  controls?: Controls;
  timeline?: TimelineView;
  editor?: EditorView;
  hint?: Hint | null;
  review?: ReviewStatus | null;
}

export type Section = [
  key: string,
  title: string,
  paragraphs: [lead: string, text: string][],
  topics: string[],
];

export interface Words {
  lang: string;
  languages: Record<string, string>;
  labels: Record<string, string>;
  tips: Record<string, [title: string, text: string]>;
  reference: Section[];
}
