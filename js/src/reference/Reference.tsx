import { useLayoutEffect, useRef } from "preact/hooks";
import { Tool } from "../parts/Controls";
import { useHeldFocus } from "../parts/heldFocus";
import { Icon } from "../parts/Icon";
import { topicOf, useTable } from "../table";

const SYMBOLS: Record<string, string | undefined> = {
  merchant: "merchant-0",
  assistant: "assistant-0",
  family: "family-0",
  card: "card-back",
  tile: "tile-none",
  mail: "mail-marker",
};

const BOOK = "M8 4C6.5 2.8 4.5 2.6 2 3v9.5c2.5-.4 4.5-.2 6 1 1.5-1.2 3.5-1.4 6-1V3c-2.5-.4-4.5-.2-6 1v9.5";

export function RulesTool() {
  const { t, lookUp } = useTable();
  return <Tool label={t("rules")} path={BOOK} onClick={() => lookUp("")} />;
}

/** The rules in force, over the whole table, scrolled to the thing that was asked about. */
export function Reference({ topic }: { topic: string }) {
  const { words, t, lookUp } = useTable();
  const wanted = topicOf(words, topic);
  const pages = useRef<HTMLDivElement>(null);
  const book = useRef<HTMLDivElement>(null);
  useHeldFocus(book);
  const scrollTo = (key: string) => {
    const top = pages.current?.querySelector<HTMLElement>(`[data-topic="${key}"]`)?.offsetTop ?? 0;
    pages.current?.scrollTo({ top: top - 6 });
  };
  useLayoutEffect(() => {
    scrollTo(wanted);
    pages.current?.focus();
  }, [wanted]);
  return (
    <div
      class="backdrop"
      onKeyDown={(event) => event.key === "Escape" && lookUp(null)}
      onClick={(event) => event.target === event.currentTarget && lookUp(null)}
    >
      <div ref={book} class="reference paper" role="dialog" aria-modal="true" aria-label={t("rules")}>
        <header>
          <strong>{t("rules")}</strong>
          <button type="button" class="button" onClick={() => lookUp(null)}>
            {t("close")}
          </button>
        </header>
        <nav aria-label={t("rules")}>
          {words.reference.map(([key, title]) => (
            <button type="button" key={key} onClick={() => scrollTo(`section.${key}`)}>
              {title}
            </button>
          ))}
        </nav>
        <div class="pages" ref={pages} tabIndex={0}>
          {words.reference.map(([key, title, paragraphs, topics]) => (
            <section key={key} data-topic={`section.${key}`}>
              <h2>{title}</h2>
              {paragraphs.map(([lead, text]) => (
                <p key={text}>
                  <b>{lead}</b>
                  {text}
                </p>
              ))}
              {topics.map((each) => (
                <Entry key={each} topic={each} isWanted={each === wanted} />
              ))}
            </section>
          ))}
        </div>
      </div>
    </div>
  );
}

function Entry({ topic, isWanted }: { topic: string; isWanted: boolean }) {
  const [title, text] = useTable().words.tips[topic] ?? [];
  const [kind, which] = topic.split(".");
  return (
    <div class={`entry ${kind === "place" ? "pictured" : ""}`} data-topic={topic} aria-current={isWanted}>
      <Icon symbol={SYMBOLS[topic] ?? topic.replace(".", "-")} isMute />
      <p>
        <b>{kind === "place" ? `${which} ${title}` : title}</b>
        {text}
      </p>
    </div>
  );
}
