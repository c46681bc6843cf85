import type { ComponentChildren } from "preact";
import type { Tab } from "../drawer/tabs";
import { Tool } from "../parts/Controls";
import { useTable } from "../table";
import type { Controls } from "../view";
import { Menu } from "./Menu";

const UNDO = "M6 3 2.5 6.5 6 10M3 6.5h6.5a3.5 3.5 0 0 1 0 7H7";
const REDO = "m10 3 3.5 3.5L10 10M13 6.5H6.5a3.5 3.5 0 0 0 0 7H9";

interface Props {
  tabs: Tab[];
  open: Tab;
  onOpen: (tab: Tab) => void;
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

export function Toolbar({ tabs, open, onOpen, tools, children }: Props) {
  const { view, t } = useTable();
  return (
    <div class="toolbar">
      {tools}
      {view.controls && !view.controls.isSpectator && <Takebacks controls={view.controls} />}
      <div class="middle">{children}</div>
      <div class="tabs">
        {tabs.map((tab) => (
          <Tool
            key={tab.key}
            label={t(tab.key)}
            path={tab.path}
            named={tab === open}
            expanded={tab === open}
            onClick={() => onOpen(tab)}
          />
        ))}
      </div>
      {view.controls && <Menu controls={view.controls} />}
    </div>
  );
}

function Takebacks({ controls }: { controls: Controls }) {
  const { t, ask, sendAboutGame } = useTable();
  const undo = () => sendAboutGame({ type: "undo" });
  const askFirst = () => ask({ text: t("undo.ask"), yes: t("undo.yes"), then: undo });
  return (
    <>
      <Tool
        named
        label={t("undo")}
        path={UNDO}
        disabled={!controls.undo}
        onClick={controls.undo === "ask" ? askFirst : undo}
      />
      <Tool
        label={t("redo")}
        path={REDO}
        disabled={!controls.redo}
        onClick={() => sendAboutGame({ type: "redo" })}
      />
    </>
  );
}
