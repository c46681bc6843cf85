import { RemoteLink, type Reply } from "../link";
import type { Arrive, Hello, Message, Parting, View, Words } from "../protocol";

type Farewell = Parting["farewell"];
type News = { type: "view"; view: View; words?: Words } | ({ type: "answer" } & Reply);
/** Why there is no connection, or null while there is one. */
export type Trouble = Farewell | "connecting" | "lost" | null;

const FAREWELL = 4000;
const RETRY_MS = { first: 300, most: 4000 };
const HEARTBEAT_MS = 10_000;
/** How long a socket may take to bring its first view, or any news once a message is overdue. */
const DEAD_AFTER_MS = { opening: 15_000, overdue: 4000 };
/** Trying again by itself would change nothing, or would push another page out in turn. */
const FINAL: Trouble[] = ["withdrawn", "replaced", "name_needed", "name_taken"];

class SocketLink extends RemoteLink {
  constructor(
    art: string,
    view: View,
    words: Words,
    protected readonly deliver: (envelope: { n: number; message: Message }) => void,
    protected readonly noteSilence: () => void,
  ) {
    super(art, { view, words, isSilent: false, lateClicks: 0 });
  }

  take(news: News): void {
    if (news.type === "answer") this.takeReply(news);
    else this.update({ view: news.view, words: news.words ?? this.snapshot().words });
  }

  cut(): void {
    this.giveUp();
  }
}

/** A guest's connection, made anew whenever it is lost. `link` is there from the first view on. */
export class Line {
  link: SocketLink | null = null;
  trouble: Trouble = "connecting";
  onChange?: () => void;
  private socket: WebSocket | null = null;
  private shape: Arrive["shape"] | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private delay = RETRY_MS.first;

  constructor(
    private readonly art: string,
    private readonly hello: () => Hello,
  ) {
    setInterval(this.check, HEARTBEAT_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    addEventListener("online", this.check);
    addEventListener("offline", () => this.trouble === null && this.lose("lost"));
  }

  connect = (): void => {
    this.hangUp();
    const address = new URL("socket", location.href);
    address.protocol = location.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(address));
    socket.onopen = () => socket.send(JSON.stringify(this.hello()));
    socket.onmessage = ({ data }: MessageEvent<string>) => this.receive(JSON.parse(data) as News);
    socket.onclose = ({ code, reason }) => this.lose(code === FAREWELL ? (reason as Farewell) : "lost");
    this.expectNews(DEAD_AFTER_MS.opening);
  };

  arrive = (shape: Arrive["shape"]): void => {
    this.shape = shape;
    void this.link?.send({ type: "arrive", page: this.hello().page, shape });
  };

  private receive(news: News): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const before = this.link?.snapshot().view;
    if (this.link) this.link.take(news);
    else if (news.type === "view" && news.words)
      this.link = new SocketLink(this.art, news.view, news.words, this.deliver, this.noteSilence);
    if (this.trouble === null) return;
    [this.trouble, this.delay] = [null, RETRY_MS.first];
    if (before && this.shape) this.arrive(this.shape);
    // A spectator's viewer is new with each connection.
    const game = before?.game;
    if (game && game.step < game.steps) void this.link?.send({ type: "seek", step: game.step });
    this.onChange?.();
  }

  private deliver = (envelope: object): void => {
    if (this.trouble === null && this.socket?.readyState === WebSocket.OPEN)
      this.socket.send(JSON.stringify(envelope));
    else this.link?.cut();
  };

  private noteSilence = (): void => this.expectNews(DEAD_AFTER_MS.overdue);

  /** A phone that was locked may hold a socket that only looks open. Every envelope is answered, even an empty one. */
  private check = (): void => {
    if (this.trouble === null) {
      this.deliver({ n: 0 });
      this.noteSilence();
    } else if (!this.socket && !FINAL.includes(this.trouble)) this.connect();
  };

  private expectNews(within: number): void {
    this.timer ??= setTimeout(() => this.lose("lost"), within);
  }

  private lose(trouble: Trouble): void {
    this.hangUp();
    this.trouble = trouble;
    // Whoever is turned away no longer sees the hand.
    if (trouble !== "lost" && trouble !== "too_fast") this.link = null;
    if (!FINAL.includes(trouble)) this.timer = setTimeout(this.connect, this.delay);
    this.delay = Math.min(2 * this.delay, RETRY_MS.most);
    this.onChange?.();
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.socket) this.socket.onmessage = this.socket.onclose = null;
    this.socket?.close();
    this.socket = null;
    this.link?.cut();
  }
}
