import type { AnyModel } from "@anywidget/types";
import type { Traits } from "./link";

/** Longer than a bot's pauses at the normal pace, so that a page to which views do come seldom asks. */
const QUIET_MS = 700;

/**
 * Asks for the view while the kernel says that more is to come, and nothing does. Colab may drop whatever
 * a kernel sends of its own accord, such as a bot's move, but passes on what answers a message.
 */
export function askForMissedViews(model: AnyModel<Traits>): void {
  let timer: number | undefined;
  const wait = (isMoreToCome: boolean) => {
    clearTimeout(timer);
    timer = isMoreToCome ? setTimeout(ask, QUIET_MS) : undefined;
  };
  const ask = () => {
    timer = undefined;
    try {
      model.send({ type: "catch_up" });
    } catch {
      // The kernel is gone, which the next click will tell.
    }
  };
  model.on("msg:custom", (content: { type: string; isMoreToCome?: boolean }) => {
    if (content.type === "answer") wait(content.isMoreToCome ?? false);
  });
  model.on("change:view", () => wait(timer !== undefined));
}
