import { render } from "preact";
import { Page } from "../site/Page";
import { Session } from "../site/Session";
import type { Site } from "../site/site";

export function start(site: Site): void {
  const session = new Session(site);
  document.body.replaceChildren();
  render(<Page session={session} />, document.body);
}
