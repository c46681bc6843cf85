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
const LONGEST_PAUSE_MS = 60_000;

/** A viewer's reply to the message with the number `n`. */
export interface Reply {
  n: number;
  answer: unknown;
  isLate?: boolean;
}

/** A link to a viewer that is elsewhere: messages are numbered, and each is answered. */
export abstract class RemoteLink implements Link {
  private readonly listeners = new Set<() => void>();
  private readonly waiting = new Map<number, (answer: unknown) => void>();
  // Several pages can share one model, and each hears all answers.
  private number = Math.floor(Math.random() * 1e6) * 1e6;

  constructor(
    readonly art: string,
    private current: Snapshot,
  ) {}

  snapshot = (): Snapshot => this.current;

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  send = <Kind extends Message>(message: Kind): Promise<AnswerTo<Kind>> => {
    const n = ++this.number;
    const timer = setTimeout(() => this.noteSilence(), PATIENCE_MS);
    return new Promise((resolve) => {
      this.waiting.set(n, (answer) => {
        clearTimeout(timer);
        resolve(answer as AnswerTo<Kind>);
      });
      this.deliver({ n, message });
    });
  };

  protected abstract deliver(envelope: { n: number; message: Message }): void;

  /** A message has gone unanswered for long. */
  protected abstract noteSilence(): void;

  /** Messages are answered in order, so one that is older than a reply and still waits has been lost. */
  protected takeReply({ n, answer, isLate }: Reply): void {
    const [oldest = n] = this.waiting.keys();
    if (this.waiting.has(n))
      for (let lost = oldest; lost < n; lost++) this.takeReply({ n: lost, answer: null });
    if (isLate && this.waiting.has(n)) this.update({ lateClicks: this.current.lateClicks + 1 });
    this.waiting.get(n)?.(answer);
    this.waiting.delete(n);
  }

  /** Answers all that waits with null. Nothing is ever sent again, so no click can be played twice. */
  protected giveUp(): void {
    for (const n of this.waiting.keys()) this.takeReply({ n, answer: null });
  }

  protected update(change: Partial<Snapshot>): void {
    this.current = { ...this.current, ...change };
    this.listeners.forEach((listener) => listener());
  }
}

function parsed(model: AnyModel<Traits>, trait: "view" | "_words"): unknown {
  return JSON.parse(model.get(trait));
}

/** The link to a kernel. `onRollCall` is told when the kernel asks who still shows this board. */
export class KernelLink extends RemoteLink {
  onRollCall?: () => void;
  private arrival: Message | null = null;
  private knock: ReturnType<typeof setTimeout> | undefined;
  private pause = 0;

  constructor(private readonly model: AnyModel<Traits>) {
    const [view, words] = [parsed(model, "view") as View, parsed(model, "_words") as Words];
    super(model.get("_art"), { view, words, isSilent: false, lateClicks: 0 });
    model.on("change:view", this.viewChanged);
    model.on("change:_words", this.wordsChanged);
    model.on("msg:custom", this.received);
  }

  close(): void {
    this.model.off("change:view", this.viewChanged);
    this.model.off("change:_words", this.wordsChanged);
    this.model.off("msg:custom", this.received);
  }

  protected deliver(envelope: { n: number; message: Message }): void {
    const { message } = envelope;
    if (message.type === "arrive") this.arrival = message;
    if (message.type === "leave") this.arrival = null;
    try {
      this.model.send(envelope);
    } catch {
      this.noteSilence();
    }
  }

  /** The kernel may be idle: JupyterLite drops all that waits behind a cell that fails. So the page knocks. */
  protected noteSilence(): void {
    this.update({ isSilent: true });
    this.knock ??= setTimeout(() => {
      this.knock = undefined;
      this.pause = Math.min(2 * this.pause + 1000, LONGEST_PAUSE_MS);
      if (this.arrival) void this.send(this.arrival);
    }, this.pause);
  }

  private viewChanged = (): void =>
    this.update({ view: parsed(this.model, "view") as View, isSilent: false });

  private wordsChanged = (): void => this.update({ words: parsed(this.model, "_words") as Words });

  private received = (content: Reply & { type: string }): void => {
    if (content.type === "roll_call") this.onRollCall?.();
    this.pause = 0;
    this.takeReply(content);
    if (this.snapshot().isSilent) this.update({ isSilent: false });
  };
}
