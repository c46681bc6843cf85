import { mount } from "../mount";
import { Game } from "../screens/Game";
import { ReplayLink } from "../study/ReplayLink";
import { useTable } from "../table";

function Replay() {
  const { game } = useTable().view;
  return game ? <Game game={game} /> : null;
}

async function start(): Promise<void> {
  const packed = atob(document.getElementById("replay")?.textContent ?? "");
  const bytes = new Blob([Uint8Array.from(packed, (byte) => byte.charCodeAt(0))]).stream();
  const text = await new Response(bytes.pipeThrough(new DecompressionStream("gzip"))).text();
  const main = document.querySelector("main") ?? document.body;
  mount(main, new ReplayLink(text.split("\n")), Replay);
  main.lastElementChild?.shadowRoot?.querySelector<HTMLElement>(".istanbul")?.focus({ preventScroll: true });
}

void start();
