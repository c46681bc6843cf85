/** What `istanbul_widget/ui/study/editor.py` sends. */

import type { Scene } from "../view";

export interface Stepper {
  field: string;
  label: string;
  icon: string;
  value: number;
  least: number;
  most: number;
}

/** A piece to pick. `sprite` is its key in the scene, unless it is off the board, with `origin` 0. */
export interface Movable {
  sprite: string;
  piece: string;
  seat: number | null;
  origin: number;
  icon: string;
  label: string;
}

export interface EditedPlayer {
  name: string;
  numbers: Stepper[];
  tiles: Record<string, boolean>;
  cards: string[];
}

export interface Market {
  market: string;
  name: string;
  tiles: { goods: string[]; isTop: boolean; isUsed: boolean }[];
}

export interface EditorView {
  scene: Scene;
  pieces: Movable[];
  current: number;
  players: EditedPlayer[];
  numbers: Stepper[];
  discard: string[];
  cards: string[];
  markets: Market[];
  notes: string[];
  refusal: string;
  problems: string[];
  python: string;
  canUndo: boolean;
  keepsOldGame: boolean;
}
