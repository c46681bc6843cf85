import type { AnyModel } from "@anywidget/types";
import type { Message, View, Words } from "./protocol";
import type { AnswerTo, Send } from "./shorthands";

export interface Snapshot {
  view: View;
  words: Words;
  /** A message has gone unanswered for long: the kernel is busy, restarted or not there. */
  isSilent: boolean;
  /** Counts the clicks that arrived after the position had changed, and were dropped. */
  lateClicks: number;
}

/** All that the page knows of what is behind it. */
export interface Link {
  art: string;
  snapshot(): Snapshot;
  subscribe(listener: () => void): () => void;
  send: Send;
}

export interface Traits {
  view: string;
  _words: string;
  _art: string;
  _still_id: string;
  _home_output: HomeOutput | null;
  /** Is no trait in the kernel. Setting it makes marimo run the cells that read the board. */
  _touched: number;
}

/** The cell that shows a board, the number of its run, and the board's model or that of its box. */
export interface HomeOutput {
  cell: string;
  count: number;
  model: string;
}

const PATIENCE_MS = 3000;

/** The link to a kernel. `onRollCall` is told when the kernel asks who still shows this board. */
export class KernelLink implements Link {
  readonly art: string;
  onRollCall?: () => void;
  private current: Snapshot;
  private readonly listeners = new Set<() => void>();
  private readonly waiting = new Map<number, (answer: unknown) => void>();
  // Several pages can share one model, and each hears all answers.
  private number = Math.floor(Math.random() * 1e6) * 1e6;

  constructor(private readonly model: AnyModel<Traits>) {
    this.art = model.get("_art");
    this.current = {
      view: this.parsed("view") as View,
      words: this.parsed("_words") as Words,
      isSilent: false,
      lateClicks: 0,
    };
    model.on("change:view", this.viewChanged);
    model.on("change:_words", this.wordsChanged);
    model.on("msg:custom", this.received);
  }

  snapshot = (): Snapshot => this.current;

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  send = <Kind extends Message>(message: Kind): Promise<AnswerTo<Kind>> => {
    const n = ++this.number;
    const timer = setTimeout(() => this.update({ isSilent: true }), PATIENCE_MS);
    return new Promise((resolve) => {
      this.waiting.set(n, (answer) => {
        clearTimeout(timer);
        resolve(answer as AnswerTo<Kind>);
      });
      try {
        this.model.send({ n, message });
      } catch {
        this.update({ isSilent: true });
      }
    });
  };

  close(): void {
    this.model.off("change:view", this.viewChanged);
    this.model.off("change:_words", this.wordsChanged);
    this.model.off("msg:custom", this.received);
  }

  private parsed(trait: "view" | "_words"): unknown {
    return JSON.parse(this.model.get(trait));
  }

  private update(change: Partial<Snapshot>): void {
    this.current = { ...this.current, ...change };
    this.listeners.forEach((listener) => listener());
  }

  private viewChanged = (): void => this.update({ view: this.parsed("view") as View, isSilent: false });

  private wordsChanged = (): void => this.update({ words: this.parsed("_words") as Words });

  private received = (content: { type: string; n: number; answer: unknown; isLate?: boolean }): void => {
    if (content.type === "roll_call") this.onRollCall?.();
    if (content.isLate && this.waiting.has(content.n))
      this.update({ lateClicks: this.current.lateClicks + 1 });
    this.waiting.get(content.n)?.(content.answer);
    this.waiting.delete(content.n);
    if (this.current.isSilent) this.update({ isSilent: false });
  };
}
