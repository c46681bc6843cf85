/** What `istanbul_widget/ui/study/` sends. */

import type { Chip } from "../view";

export interface TimelineView {
  rounds: [step: number, round: number][];
  rubies: [step: number, seat: number][];
  previousTurn: number;
  nextTurn: number;
}

/** A part of the position: `children`, or a `value`, which has a `before` if this step changed it. */
export interface Branch {
  field: string;
  label: string;
  icon?: string;
  value?: Chip[];
  before?: Chip[];
  children?: Branch[];
}

export interface Inspection {
  step: number;
  action: string;
  tree: Branch[];
  places: Record<number, Chip[]>;
  reference: string;
  position: string;
  hides: boolean;
}

export interface Variation {
  fork: number;
  round: number;
  steps: number;
  text: string;
  rubies: number[];
  isCurrent: boolean;
}

export interface Comment {
  node: string;
  step: number;
  text: string;
  most: number;
}

export interface Lines {
  revision: string;
  lines: Variation[];
  comment: Comment;
}
