import { Career } from "../career/Career";
import { Practice } from "../career/Practice";
import { Roll } from "../company/Roll";
import { Editor } from "../editor/Editor";
import { Setup } from "../setup/Setup";
import { useTable } from "../table";
import { Game } from "./Game";

export function Screen() {
  const { view } = useTable();
  if (view.roll) return <Roll roll={view.roll} />;
  if (view.career) return <Career career={view.career} />;
  if (view.game && view.practice) return <Practice game={view.game} practice={view.practice} />;
  if (view.game) return <Game game={view.game} />;
  if (view.editor) return <Editor editor={view.editor} />;
  return view.setup ? <Setup setup={view.setup} /> : null;
}
