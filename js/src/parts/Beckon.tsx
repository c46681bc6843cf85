import { type Decision, MAIN } from "../side/decision";

/** A click in a panel, on a place or else on a button; or on the button that shows a face-down hand. */
interface Click {
  panel?: string;
  action?: string;
  place?: number | null;
  pieces?: boolean[];
  showsHand?: boolean;
}

/** Outlines the next button to press, from outside, so that buttons need know nothing of hints and lessons. */
export function Beckon({ click, decision }: { click: Click; decision: Decision }) {
  const button = nextButton(click, decision);
  // A click may raise a question, whose answer is then the next thing to press.
  const wanted = [button && `.side ${button}`, click.action && `.dialog [data-action="${click.action}"]`];
  const selector = wanted.filter(Boolean).join();
  const outline = "outline:3px solid var(--pointer);outline-offset:1px;animation:beckon 1.2s 6";
  return selector ? <style>{`${selector}{${outline}}`}</style> : null;
}

/** A selector for the button to click next: the way to the right panel, a piece of its builder, or the action. */
function nextButton({ action, panel, place, pieces, showsHand }: Click, decision: Decision) {
  if (showsHand) return ":is([data-shows-hand], .peek)";
  if (!action) return undefined;
  if (decision.key !== panel) {
    return decision.key === MAIN
      ? `:is([data-opens="${panel}"], .held[data-tip="${panel}"])`
      : `[data-opens="${MAIN}"]`;
  }
  if (place) return undefined;
  const words = decision.panel?.builder?.pieces.map(({ word }) => word) ?? [];
  const count = (chosen: boolean[] | undefined, word: string) =>
    words.filter((each, index) => each === word && chosen?.[index]).length;
  // Two pieces of one kind are as good as each other.
  const piece = words.findIndex((word, index) => {
    const surplus = count(decision.chosen, word) - count(pieces, word);
    return decision.chosen[index] ? surplus > 0 : surplus < 0;
  });
  return pieces?.length && piece >= 0
    ? `.toggle:nth-child(${piece + 1})`
    : `.choices :is([data-action="${action}"], [data-asks="${action}"])`;
}
