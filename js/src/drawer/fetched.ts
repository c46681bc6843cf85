import { useEffect, useMemo, useState } from "preact/hooks";
import type { Answers } from "../protocol";
import { useTable } from "../table";

type Query = "inspect" | "lines" | "review_page" | "links";

/**
 * The answer to a query, asked again whenever `moment` changes. The last answer stands in meanwhile, unless
 * it was given while other hands lay face up. A late one is taken too: while bots play fast, all are late.
 */
export function useFetched<Kind extends Query>(type: Kind, moment: string): Answers[Kind] | null {
  const { view, words, fetch } = useTable();
  const faceUp = String(view.game?.faceUp);
  const hands = useMemo(() => Symbol(faceUp), [faceUp]); // a new one even if the same hands turn up again
  const [fetched, setFetched] = useState<{ hands: symbol; answer: Answers[Kind] | null } | null>(null);
  if (fetched && fetched.hands !== hands) setFetched(null);
  useEffect(() => {
    const query: { type: Query } = { type };
    void fetch(query).then((answer) => setFetched({ hands, answer: answer as Answers[Kind] | null }));
  }, [fetch, type, moment, hands, words]);
  return fetched?.hands === hands ? fetched.answer : null;
}

/** Changes with the step shown, and with every change to the game. */
export function useGameMoment(): string {
  const { view } = useTable();
  return [view.revision, view.controls?.changes].join();
}
