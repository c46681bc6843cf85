import { RemoteLink, type Reply } from "../link";
import type { View, Words } from "../protocol";

/** `art` comes with a section's first view, and `words` whenever they change. */
export interface Update {
  type: "view";
  section: string;
  view: View;
  bookmark: unknown;
  art?: string;
  words?: Words;
}

export interface Answer extends Reply {
  type: "answer";
  section: string;
}

export type FromWorker =
  | Update
  | Answer
  | { type: "fetched"; bytes: number }
  | { type: "unpacked" }
  | { type: "failed"; reason: string };

/** The link to one section's viewer in the worker. */
export class WorkerLink extends RemoteLink {
  constructor(
    private readonly post: (envelope: object) => void,
    art: string,
    view: View,
    words: Words,
  ) {
    super(art, { view, words, isSilent: false, lateClicks: 0 });
  }

  receive(news: Update | Answer): void {
    if (news.type === "answer") this.takeReply(news);
    else this.update({ view: news.view, words: news.words ?? this.snapshot().words });
  }

  protected deliver(envelope: object): void {
    this.post(envelope);
  }

  protected noteSilence(): void {
    // A worker that is silent is only busy. If it stops, the page says so.
  }
}
