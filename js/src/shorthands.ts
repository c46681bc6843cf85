/** Names for parts of the generated protocol, and types derived from it. */
import type { Answers, Holdings, Message, SetupView } from "./protocol";

/** A symbol of the artwork, and the text beside it. */
export type Chip = Holdings["goods"][number];
export type Rows = Exclude<SetupView["layout"], string>;
export type Rules = SetupView["rules"];

type WithoutRevision<Kind> = Kind extends { revision: string } ? Omit<Kind, "revision"> : never;
/** A message that holds only for the position shown, before the revision is added to it. */
export type AboutPosition = WithoutRevision<Message>;

/** What a message is answered with: null, unless it is a query that is not refused. */
export type AnswerTo<Kind extends Message> = Kind["type"] extends keyof Answers
  ? Answers[Kind["type"]] | null
  : null;
export type Send = <Kind extends Message>(message: Kind) => Promise<AnswerTo<Kind>>;
