import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { GameView, Message, View, Words } from "./protocol";
import type { AboutPosition, Chip, Send } from "./shorthands";

/** Something to ask before going on. The answer "yes" plays `action`, or calls `then`. */
export interface Question {
  text: string;
  yes: string;
  action?: string;
  then?: () => void;
  /** Whether it still stands when the game has moved on. Most are about the position shown. */
  outlastsMoves?: boolean;
}

/** What every component can reach. */
export interface Table {
  view: View;
  words: Words;
  /** One of the page's own labels, from the `ui` topic of the locales. */
  t: (key: string, facts?: Record<string, string | number>) => string;
  send: (message: Message) => void;
  /** Sends a message that holds only for the game as it is shown. */
  sendAboutGame: (message: AboutPosition) => void;
  fetch: Send;
  ask: (question: Question | null) => void;
  /** Opens the rules at a topic or a symbol, or with "" at their start; `null` closes them. */
  lookUp: (topic: string | null) => void;
  /** `isAdvised` where the board is too small to read. */
  fullScreen: { isOn: boolean; isAdvised: boolean; toggle: () => void };
}

export const TableContext = createContext<Table | null>(null);

export function useTable(): Table {
  const table = useContext(TableContext);
  if (!table) throw new Error("useTable needs a TableContext");
  return table;
}

/** The seat whose merchant and holdings are marked: the viewer's own, or at a shared screen the one to act. */
export function ownSeat(view: View, game: GameView): number {
  return view.controls?.ownSeat ?? view.practice?.seat ?? game.current;
}

export function fillIn(label: string, facts: Record<string, string | number>): string {
  return label.replace(/\{(\w+)\}/g, (_, name: string) => String(facts[name] ?? ""));
}

export function translator(words: Words): Table["t"] {
  return (key, facts = {}) => fillIn(words.labels[key] ?? key, facts);
}

/** A date and time in the reader's language and time zone. */
export function dateIn(words: Words, when: string | null): string {
  return when ? new Date(when).toLocaleString(words.lang, { dateStyle: "medium", timeStyle: "short" }) : "";
}

/** The glossary's key for a topic or a symbol: `good-fabric` has its own, and `assistant-2` is `assistant`. */
export function topicOf(words: Words, symbol: string): string {
  const [kind = "", which = ""] = symbol.split(/[.-]/);
  if (`${kind}.${which}` in words.tips) return `${kind}.${which}`;
  return kind === "die" ? "dice" : kind;
}

export function tipFor(words: Words, symbol: string): [title: string, text: string] | undefined {
  return words.tips[topicOf(words, symbol)];
}

/** Chips as a screen reader should say them. */
export function spoken(words: Words, chips: Chip[] = []): string {
  return chips
    .map(([symbol, text]) =>
      symbol.startsWith("die-") ? symbol.slice(4) : `${tipFor(words, symbol)?.[0] ?? ""} ${text}`.trim(),
    )
    .join(", ");
}
