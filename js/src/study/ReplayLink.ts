import type { Link, Snapshot } from "../link";
import type { Message, ReplayStart, ReplayStep, Words } from "../protocol";
import type { AnswerTo } from "../shorthands";

/** Answers the page from a recording, in the place of a kernel. A step is parsed when it is shown. */
export class ReplayLink implements Link {
  readonly art: string;
  private readonly words: Words;
  private readonly shared: ReplayStart;
  private readonly moments: string[];
  private readonly listeners = new Set<() => void>();
  private current: Snapshot;

  constructor([words = "", shared = "", ...moments]: string[]) {
    this.words = JSON.parse(words) as Words;
    this.shared = JSON.parse(shared) as ReplayStart;
    this.art = this.shared.art;
    this.moments = moments;
    this.current = this.at(this.shared.timeline.first, false);
  }

  snapshot = (): Snapshot => this.current;

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  send = <Kind extends Message>(message: Kind): Promise<AnswerTo<Kind>> => {
    if (message.type === "seek") {
      const { first } = this.shared.timeline;
      const step = Math.max(first, message.step ?? first + this.moments.length - 1);
      this.current = this.at(step, step - 1 === this.current.view.game?.step);
      this.listeners.forEach((listener) => listener());
    }
    return Promise.resolve(null as AnswerTo<Kind>);
  };

  private at(step: number, isNext: boolean): Snapshot {
    const { timeline, turns: lines } = this.shared;
    const { game, narrow, turns } = JSON.parse(this.moments[step - timeline.first] ?? "") as ReplayStep;
    const earlier = lines.filter((line) => line.start < (game.log[0]?.start ?? 0));
    const view = {
      revision: String(step),
      notice: "",
      narrowScene: narrow,
      game: { ...game, log: [...earlier, ...game.log], events: isNext ? game.events : [] },
      timeline: { ...timeline, previousTurn: turns[0], nextTurn: turns[1] },
    };
    return { view, words: this.words, isSilent: false, lateClicks: 0 };
  }
}
