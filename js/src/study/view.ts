/** What `istanbul_widget/ui/study/` sends. */

export interface TimelineView {
  rounds: [step: number, round: number][];
  rubies: [step: number, seat: number][];
  previousTurn: number;
  nextTurn: number;
}
