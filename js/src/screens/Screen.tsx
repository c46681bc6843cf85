import { Editor } from "../editor/Editor";
import { Setup } from "../setup/Setup";
import { useTable } from "../table";
import { Game } from "./Game";

export function Screen() {
  const { view } = useTable();
  if (view.game) return <Game game={view.game} />;
  if (view.editor) return <Editor editor={view.editor} />;
  return view.setup ? <Setup setup={view.setup} /> : null;
}
