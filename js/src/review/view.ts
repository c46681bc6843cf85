/** What `istanbul_widget/ui/review/` sends. */

export interface ReviewStatus {
  canStart?: boolean;
  progress?: [done: number, turns: number];
  /** Numbers the review that may be fetched. */
  shown?: number;
  isLeft?: boolean;
}

export interface Turn {
  number: number;
  round: number;
  start: number;
  end: number;
  grade: string;
  text: string;
  /** Only if the turn is flagged. */
  loss?: string;
  luck?: string;
}

export interface Seat {
  /** In thousandths, one for each of the page's `steps`. */
  chances: number[];
  loss: string;
  luck: string;
  turns: Turn[];
  moments: number[];
  canRetry: boolean;
}

export interface Page {
  steps: number[];
  seats: Seat[];
}
