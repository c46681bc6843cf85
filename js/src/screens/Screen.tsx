import { Setup } from "../setup/Setup";
import { useTable } from "../table";
import { Game } from "./Game";

export function Screen() {
  const { view } = useTable();
  if (view.game) return <Game game={view.game} />;
  return view.setup ? <Setup setup={view.setup} /> : null;
}
