import { useEffect, useState } from "preact/hooks";
import { useTable } from "../table";

/** What the kernel answers to a message. It asks again whenever what the board may see has changed. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- an answer is untyped JSON
export function useFetched<Answer>(type: string, moment: string): Answer | null {
  const { words, fetch } = useTable();
  const [answer, setAnswer] = useState<Answer | null>(null);
  useEffect(() => {
    let isWanted = true;
    void fetch({ type }).then((fresh) => isWanted && setAnswer(fresh as Answer | null));
    return () => void (isWanted = false);
  }, [fetch, type, moment, words]);
  return answer;
}

/** Changes with the step shown, and with the hands that lie face up. */
export function useSight(): string {
  const { view } = useTable();
  return [view.revision, view.game?.players.map((player) => player.cards)].join();
}
