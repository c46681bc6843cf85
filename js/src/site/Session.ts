import { recall, remember } from "./memory";
import { fetched, HOME, type Site } from "./site";
import { type FromWorker, type Update, WorkerLink } from "./WorkerLink";

export const PLAY = "play";
export const LEARN = "learn";

/** The worker, and what the page knows of it. Each section has a viewer there, from its first opening on. */
export class Session {
  lang: string;
  fetchedBytes = 0;
  isUnpacked = false;
  failure = "";
  readonly links = new Map<string, WorkerLink>();
  private readonly listeners = new Set<() => void>();
  private readonly opened = new Set<string>();
  private readonly worker: Worker;
  private readonly query = new URLSearchParams(location.search);

  constructor(readonly site: Site) {
    const spoken = navigator.languages.map((each) => each.split("-")[0]);
    const wishes = [recall("sessionStorage", "lang"), this.query.get("lang"), recall("localStorage", "lang")];
    this.lang = [...wishes, ...spoken].map(String).find((each) => Object.hasOwn(site.labels, each)) ?? "en";
    this.worker = new Worker(new URL(site.worker, HOME), { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<string>) => this.receive(JSON.parse(data) as FromWorker);
    this.worker.onerror = (event) => this.receive({ type: "failed", reason: event.message || site.worker });
    this.worker.postMessage(site);
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Has a section's link appear among the `links`, in the language last chosen. */
  open(section: string): void {
    void this.links.get(section)?.send({ type: "language", lang: this.lang });
    if (this.opened.has(section)) return;
    this.opened.add(section);
    this.askFor(section).catch((error: unknown) => this.receive({ type: "failed", reason: String(error) }));
  }

  private async askFor(section: string): Promise<void> {
    const file = this.site.courses.find(({ name }) => name === section)?.file;
    const course: unknown = file && (await (await fetched(file)).json());
    const learner = this.query.get("learner") ?? "";
    const bookmark = recall("sessionStorage", `bookmark ${section} ${learner}`);
    this.post({ type: "open", section, lang: this.lang, learner, course, bookmark });
  }

  private post(request: object): void {
    this.worker.postMessage(JSON.stringify(request));
  }

  private receive(news: FromWorker): void {
    if (news.type === "fetched") this.fetchedBytes = news.bytes;
    else if (news.type === "unpacked") this.isUnpacked = true;
    else if (news.type === "failed") this.failure ||= news.reason;
    else if (news.type === "view") this.takeView(news);
    else this.links.get(news.section)?.receive(news);
    this.listeners.forEach((listener) => listener());
  }

  private takeView(update: Update): void {
    const { section, view, art, words } = update;
    remember("sessionStorage", `bookmark ${section} ${this.query.get("learner") ?? ""}`, update.bookmark);
    if (art && words) {
      const deliver = (envelope: object) => this.post({ type: "deliver", section, envelope });
      this.links.set(section, new WorkerLink(deliver, art, view, words));
      return;
    }
    this.links.get(section)?.receive(update);
    if (words && words.lang !== this.lang) {
      this.lang = words.lang;
      for (const shelf of ["localStorage", "sessionStorage"] as const) remember(shelf, "lang", words.lang);
    }
  }
}
