import type { ComponentChildren } from "preact";
import { HintTool } from "../coach/Hint";
import { InviteTool } from "../company/Invitation";
import type { Tab } from "../drawer/tabs";
import { Tool, UNDO } from "../parts/Controls";
import type { Controls } from "../protocol";
import { RulesTool } from "../reference/Reference";
import { useTable } from "../table";
import { FullScreenTool, Menu } from "./Menu";

const REDO = "m10 3 3.5 3.5L10 10M13 6.5H6.5a3.5 3.5 0 0 0 0 7H9";

interface Props {
  tabs: Tab[];
  open: Tab | null;
  onOpen: (tab: Tab) => void;
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

export function Toolbar({ tabs, open, onOpen, tools, children }: Props) {
  const { view, t } = useTable();
  return (
    <div class="toolbar">
      {tools}
      {view.controls && !view.controls.isSpectator && (
        <>
          <Takebacks controls={view.controls} />
          <HintTool controls={view.controls} />
        </>
      )}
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
      <InviteTool />
      <RulesTool />
      <FullScreenTool />
      {view.controls && <Menu controls={view.controls} />}
    </div>
  );
}

function Takebacks({ controls }: { controls: Controls }) {
  const { t, ask, sendAboutGame } = useTable();
  const undo = () => sendAboutGame({ type: "undo" });
  const topic = controls.undo === "consent" ? "undo.consent" : "undo";
  const askFirst = () => ask({ text: t(`${topic}.ask`), yes: t(`${topic}.yes`), then: undo });
  return (
    <>
      <Tool
        named
        label={t("undo")}
        path={UNDO}
        disabled={!controls.undo}
        onClick={controls.undo === "free" ? undo : askFirst}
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
