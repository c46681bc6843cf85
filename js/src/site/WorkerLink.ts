import type { Link, Snapshot } from "../link";
import type { Message, View, Words } from "../protocol";
import type { AnswerTo } from "../shorthands";

/** `art` comes with a section's first view, and `words` whenever they change. */
export interface Update {
  type: "view";
  section: string;
  view: View;
  bookmark: unknown;
  art?: string;
  words?: Words;
}

export interface Answer {
  type: "answer";
  section: string;
  n: number;
  answer: unknown;
  isLate?: boolean;
}

export type FromWorker =
  | Update
  | Answer
  | { type: "fetched"; bytes: number }
  | { type: "unpacked" }
  | { type: "failed"; reason: string };

/** The link to one section's viewer in the worker, which always answers: the page tells if it has stopped. */
export class WorkerLink implements Link {
  private current: Snapshot;
  private readonly listeners = new Set<() => void>();
  private readonly waiting = new Map<number, (answer: unknown) => void>();
  private number = 0;

  constructor(
    private readonly deliver: (envelope: object) => void,
    readonly art: string,
    view: View,
    words: Words,
  ) {
    this.current = { view, words, isSilent: false, lateClicks: 0 };
  }

  snapshot = (): Snapshot => this.current;

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  send = <Kind extends Message>(message: Kind): Promise<AnswerTo<Kind>> =>
    new Promise((resolve) => {
      this.waiting.set(++this.number, (answer) => resolve(answer as AnswerTo<Kind>));
      this.deliver({ n: this.number, message });
    });

  receive(news: Update | Answer): void {
    if (news.type === "view") {
      this.update({ view: news.view, words: news.words ?? this.current.words });
      return;
    }
    if (news.isLate) this.update({ lateClicks: this.current.lateClicks + 1 });
    this.waiting.get(news.n)?.(news.answer);
    this.waiting.delete(news.n);
  }

  private update(change: Partial<Snapshot>): void {
    this.current = { ...this.current, ...change };
    this.listeners.forEach((listener) => listener());
  }
}
