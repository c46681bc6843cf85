import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Message } from "./link";
import type { Chip, View, Words } from "./view";

/** Something to ask before going on. The answer "yes" plays `action`, or calls `then`. */
export interface Question {
  text: string;
  yes: string;
  action?: string;
  then?: () => void;
}

/** What every component can reach. */
export interface Table {
  view: View;
  words: Words;
  /** One of the page's own labels, from the `ui` topic of the locales. */
  t: (key: string, facts?: Record<string, string | number>) => string;
  send: (message: Message) => void;
  /** Sends a message that holds only for the game as it is shown. */
  sendAboutGame: (message: Message) => void;
  fetch: (message: Message) => Promise<unknown>;
  ask: (question: Question | null) => void;
}

export const TableContext = createContext<Table | null>(null);

export function useTable(): Table {
  const table = useContext(TableContext);
  if (!table) throw new Error("useTable needs a TableContext");
  return table;
}

export function translator(words: Words): Table["t"] {
  return (key, facts = {}) =>
    (words.labels[key] ?? key).replace(/\{(\w+)\}/g, (_, name: string) => String(facts[name] ?? ""));
}

/** The tooltip for a topic or a symbol: `good-fabric` has its own, and `assistant-2` that of `assistant`. */
export function tipFor(words: Words, topic: string): [title: string, text: string] | undefined {
  const [kind = "", which = ""] = topic.split(/[.-]/);
  return words.tips[`${kind}.${which}`] ?? words.tips[kind === "die" ? "dice" : kind];
}

/** Chips as a screen reader should say them. */
export function spoken(words: Words, chips: Chip[] = []): string {
  return chips
    .map(([symbol, text]) =>
      symbol.startsWith("die-") ? symbol.slice(4) : `${tipFor(words, symbol)?.[0] ?? ""} ${text}`.trim(),
    )
    .join(", ");
}
