import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { SoundContext } from "../company/People";
import { LONGEST_NAME } from "../company/Prompts";
import { Course } from "../course/Course";
import courseStyles from "../course/course.css";
import type { Link } from "../link";
import { mount } from "../mount";
import { Switch } from "../parts/Controls";
import type { GuestPage, Hello } from "../protocol";
import { Screen } from "../screens/Screen";
import { fillIn, useTable } from "../table";
import { dutyOf, useChime } from "./attention";
import { Line, type Trouble } from "./Line";
import { lastingId, recall, remember } from "./memory";

type Say = (key: string, facts?: Record<string, string>) => string;

function firstHello(page: GuestPage): Hello {
  const wanted = [recall("lang"), ...navigator.languages.map((each) => each.split("-")[0] ?? "")];
  return {
    token: location.hash.slice(1, 200),
    page: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    lang: wanted.find((each) => each in page.languages) ?? "en",
    name: recall("name", "sessionStorage") || recall("name"),
    key: lastingId("key"),
  };
}

function sayIn(page: GuestPage, lang = "en"): Say {
  return (key, facts = {}) => fillIn(page.labels[lang]?.[key] ?? key, facts);
}

/** The page behind a link: the board once the guest is let in, and else the reason why not. */
export function Guest({ page }: { page: GuestPage }) {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [hello] = useState(() => firstHello(page));
  const [line] = useState(() => new Line(page.art, () => hello));
  useEffect(() => {
    line.onChange = () => redraw(null);
    line.connect();
  }, [line]);
  const setLanguage = (lang: string) => {
    remember("lang", (document.documentElement.lang = hello.lang = lang));
    redraw(null);
  };
  const joinAs = (name: string) => {
    for (const where of ["sessionStorage", "localStorage"] as const)
      remember("name", (hello.name = name), where);
    line.connect();
  };
  const say = sayIn(page, hello.lang);
  const { link, trouble } = line;
  useEffect(() => {
    if (!link) document.title = say("title");
  });
  if (!link)
    return (
      <section class="card paper" lang={hello.lang}>
        <h1>{say("title")}</h1>
        <Reason trouble={trouble} say={say} name={hello.name ?? ""} onName={joinAs} onRetry={line.connect} />
        <Switch
          label={say("language")}
          options={Object.entries(page.languages)}
          value={hello.lang ?? null}
          onChange={setLanguage}
        />
      </section>
    );
  return (
    <>
      <Board page={page} link={link} line={line} onLanguage={setLanguage} />
      {link.snapshot().view.course && (
        <p class="signed">
          {say("signed", { name: hello.name ?? "" })}{" "}
          <button type="button" onClick={() => joinAs("")}>
            {say("sign_out")}
          </button>
        </p>
      )}
      {trouble && (
        <div class="veil">
          <p role="alert">{say(trouble === "lost" ? "reconnecting" : `why.${trouble}`)}</p>
        </div>
      )}
    </>
  );
}

interface ReasonProps {
  trouble: Trouble;
  say: Say;
  name: string;
  onName: (name: string) => void;
  onRetry: () => void;
}

function Reason({ trouble, say, name, onName, onRetry }: ReasonProps) {
  const field = useRef<HTMLInputElement>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    onName(field.current?.value.trim() ?? "");
  };
  return (
    <>
      <p role="status">{say(`why.${trouble}`, { name })}</p>
      {trouble?.startsWith("name_") && (
        <form onSubmit={submit}>
          <input
            ref={field}
            type="text"
            required
            maxLength={LONGEST_NAME}
            autoComplete="name"
            aria-label={say("name")}
          />
          <button type="submit" class="button main">
            {say("join")}
          </button>
        </form>
      )}
      {trouble === "replaced" && (
        <button type="button" class="button main" onClick={onRetry}>
          {say("play_here")}
        </button>
      )}
    </>
  );
}

interface BoardProps {
  page: GuestPage;
  link: Link;
  line: Line;
  onLanguage: (lang: string) => void;
}

/** The same front end as in a notebook. */
function Board({ page, link, line, onLanguage }: BoardProps) {
  const holder = useRef<HTMLDivElement>(null);
  const tell = useRef(onLanguage);
  tell.current = onLanguage;
  useLayoutEffect(() => {
    const Shown = () => <GuestScreen page={page} onLanguage={(lang) => tell.current(lang)} />;
    return holder.current ? mount(holder.current, link, Shown, courseStyles, line.arrive) : undefined;
  }, [page, link, line]);
  return <div ref={holder} inert={line.trouble !== null} />;
}

function GuestScreen({ page, onLanguage }: Pick<BoardProps, "page" | "onLanguage">) {
  const { view, words } = useTable();
  const [isOn, setOn] = useState(() => recall("sound") !== "off");
  const sound = useMemo(() => {
    const set = (next: boolean) => {
      remember("sound", next ? "on" : "off");
      setOn(next);
    };
    return { isOn, set };
  }, [isOn]);
  const duty = dutyOf(view);
  useChime(duty, isOn);
  // Layout effects, since a tab in the background draws no frames.
  useLayoutEffect(() => {
    document.title = sayIn(page, words.lang)(duty ?? "title");
  }, [page, duty, words.lang]);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- only a change of language is to be told
  useLayoutEffect(() => onLanguage(words.lang), [words.lang]);
  return <SoundContext.Provider value={sound}>{view.course ? <Course /> : <Screen />}</SoundContext.Provider>;
}
