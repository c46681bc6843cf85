import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Course } from "../course/Course";
import courseStyles from "../course/course.css";
import { mount } from "../mount";
import { Screen } from "../screens/Screen";
import { fillIn } from "../table";
import { useBackButton } from "./backButton";
import { LEARN, PLAY, type Session } from "./Session";
import styles from "./site.css";
import type { WorkerLink } from "./WorkerLink";

/** The share of the bar that fetching takes. The rest stands for starting Python. */
const FETCHING = 0.8;

type Label = (key: string, facts?: Record<string, string>) => string;

/** The section that the address names after its `#`, if there is such a one. Without a name, the first. */
function useSection(names: string[]): string | undefined {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return names.find((name) => !hash || `#${encodeURIComponent(name)}` === hash);
}

/** The site's first page: a bar of sections, over a board or the progress of loading. */
export function Page({ session }: { session: Session }) {
  const [, setChanges] = useState(0);
  useLayoutEffect(() => session.subscribe(() => setChanges((count) => count + 1)), [session]);

  const { site, lang } = session;
  const t: Label = (key, facts = {}) => fillIn(site.labels[lang]?.[key] ?? key, facts);
  const sections = new Map([
    ...site.courses.map(({ name, titles }) => [name, titles[lang] ?? name] as const),
    ...[PLAY, LEARN].map((name) => [name, t(name)] as const),
  ]);
  const section = useSection([...sections.keys()]);
  useLayoutEffect(() => {
    if (section) session.open(section);
  }, [session, section]);

  const title = t("title");
  useEffect(() => {
    document.documentElement.lang = lang;
    document.title = title;
  }, [lang, title]);

  const link = session.failure || !section ? undefined : session.links.get(section);
  const isAtBoard = Boolean(link?.snapshot().view.game);
  // Where the bar gives way to a board, the board must measure its room again.
  useLayoutEffect(() => void dispatchEvent(new Event("resize")), [isAtBoard]);
  return (
    <>
      <style>{styles}</style>
      <nav aria-label={t("sections")} data-at-board={isAtBoard || undefined}>
        {[...sections].map(([name, label]) => (
          <a key={name} href={`#${name}`} aria-current={name === section ? "page" : undefined}>
            {label}
          </a>
        ))}
        <a href={site.notebooks.page}>{t("notebooks")}</a>
      </nav>
      {!section ? (
        <main class="loading">
          <h1>{title}</h1>
          <p role="alert">{t("no_such_section")}</p>
        </main>
      ) : link ? (
        <Section key={section} name={section} link={link} isAtBoard={isAtBoard} />
      ) : (
        <Loading session={session} t={t} />
      )}
    </>
  );
}

function Section({ name, link, isAtBoard }: { name: string; link: WorkerLink; isAtBoard: boolean }) {
  const leaveBoard = useCallback(
    () => void link.send(name === PLAY ? { type: "show_setup", show: true } : { type: "course", to: "map" }),
    [name, link],
  );
  useBackButton(isAtBoard, leaveBoard);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!main.current) return undefined;
    const unmount = mount(main.current, link, name === PLAY ? Screen : Course, courseStyles, (shape) => {
      void link.send({ type: "arrive", page: name, shape });
    });
    return () => {
      unmount();
      void link.send({ type: "leave", page: name });
    };
  }, [name, link]);
  return <main ref={main} />;
}

function Loading({ session, t }: { session: Session; t: Label }) {
  const { site, fetchedBytes, isUnpacked, failure } = session;
  const share = Math.min(1, fetchedBytes / site.game.bytes);
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(0);
  const status =
    share < 1 && !isUnpacked
      ? t("fetching", { done: megabytes(fetchedBytes), total: megabytes(site.game.bytes) })
      : t("starting");
  return (
    <main class="loading">
      <h1>{t("title")}</h1>
      {failure ? (
        <div role="alert">
          <p>{t("failed")}</p>
          <button type="button" onClick={() => location.reload()}>
            {t("reload")}
          </button>
          <p>
            <small>{failure.trim().split("\n").at(-1)}</small>
          </p>
        </div>
      ) : (
        <>
          <progress value={isUnpacked ? (1 + FETCHING) / 2 : share * FETCHING} aria-label={status} />
          <p>{status}</p>
        </>
      )}
    </main>
  );
}
