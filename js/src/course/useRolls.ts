import { useState } from "preact/hooks";
import type { QuestionView } from "../protocol";

/** The question's histogram, if it has something to show. Put aside, it comes back with the next rolls. */
export function useRolls(question: QuestionView | null | undefined) {
  const [hiddenAt, setHiddenAt] = useState("");
  const histogram = question?.histogram;
  const moment = `${question?.number} ${histogram?.rolls}`;
  const isFilled = Boolean(histogram && (histogram.rolls > 0 || histogram.exact));
  const isHidden = hiddenAt === moment;
  return {
    shown: isFilled && !isHidden ? histogram : undefined,
    hide: () => setHiddenAt(moment),
    show: isFilled && isHidden ? () => setHiddenAt("") : undefined,
  };
}
