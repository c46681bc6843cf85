import { useEffect, useState } from "preact/hooks";
import type { Answers } from "../protocol";
import { useTable } from "../table";

type Query = "inspect" | "lines" | "review_page";

/**
 * The answer to a query, asked again whenever `moment` changes. The last answer stands in meanwhile, unless
 * it was given while other hands lay face up.
 */
export function useFetched<Kind extends Query>(type: Kind, moment: string): Answers[Kind] | null {
  const { view, words, fetch } = useTable();
  const faceUp = String(view.game?.faceUp);
  const [fetched, setFetched] = useState<{ faceUp: string; answer: Answers[Kind] | null } | null>(null);
  if (fetched && fetched.faceUp !== faceUp) setFetched(null);
  useEffect(() => {
    let isWanted = true;
    const query: { type: Query } = { type };
    void fetch(query).then(
      (answer) => isWanted && setFetched({ faceUp, answer: answer as Answers[Kind] | null }),
    );
    return () => void (isWanted = false);
  }, [fetch, type, moment, faceUp, words]);
  return fetched?.faceUp === faceUp ? fetched.answer : null;
}

/** Changes with the step shown, and with every change to the game. */
export function useGameMoment(): string {
  const { view } = useTable();
  return [view.revision, view.controls?.changes].join();
}
