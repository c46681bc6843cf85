import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Check, Switch, Tool } from "../parts/Controls";
import { useHeldFocus } from "../parts/heldFocus";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import type { Controls } from "../protocol";
import { hasFullScreen } from "../room";
import { Download, OpenFile } from "../study/Files";
import { ReplayForm } from "../study/ReplayForm";
import { useTable } from "../table";

const SLIDERS = "M2 4h12M2 8h12M2 12h12M5 2.5v3M11 6.5v3M7 10.5v3";

const CORNERS = "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4";

/** Stands in the toolbar where the board is too small to read. */
export function FullScreenTool() {
  const { t, fullScreen } = useTable();
  if (!hasFullScreen() || !fullScreen.isAdvised || fullScreen.isOn) return null;
  return <Tool label={t("fullscreen")} path={CORNERS} onClick={fullScreen.toggle} />;
}

export function Menu({ controls }: { controls: Controls }) {
  const { view, t, send, fullScreen } = useTable();
  const [isOpen, setOpen] = useState(false);
  const [isExporting, setExporting] = useState(false);
  const anchor = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const closeOutside = (event: Event) =>
      setOpen(event.composedPath().some((each) => each === anchor.current));
    if (isOpen) document.addEventListener("pointerdown", closeOutside, true);
    return () => document.removeEventListener("pointerdown", closeOutside, true);
  }, [isOpen]);

  const menu = useRef<HTMLDivElement>(null);
  useHeldFocus(menu, isOpen && !isExporting);
  const close = () => setOpen(false);
  const toggle = () => {
    setOpen(!isOpen);
    setExporting(false);
  };
  const toggleFullScreen = () => {
    fullScreen.toggle();
    close();
  };

  const invite = () => {
    send({ type: "show_links", show: true });
    close();
  };

  return (
    <div class="menu-anchor" ref={anchor} onKeyDown={(event) => event.key === "Escape" && close()}>
      <Tool label={t("menu")} path={SLIDERS} expanded={isOpen} onClick={toggle} />
      {isOpen && isExporting && (
        <div class="menu paper" role="group" aria-label={t("replay.open")}>
          <ReplayForm onClose={() => setExporting(false)} />
        </div>
      )}
      {isOpen && !isExporting && (
        <div ref={menu} class="menu paper" role="group" aria-label={t("menu")}>
          <LanguageSwitch />
          {controls.paces.length > 0 && (
            <div>
              <p class="heading">{t("pace")}</p>
              <Switch
                label={t("pace")}
                options={controls.paces.map((pace) => [pace, t(`pace.${pace}`)])}
                value={controls.pace}
                onChange={(pace) => send({ type: "pace", pace })}
              />
            </div>
          )}
          {!controls.isSpectator && controls.mayBeHelped && (
            <Check
              label={t("coach")}
              checked={controls.coach}
              onChange={(on) => send({ type: "coach", on })}
            />
          )}
          {controls.isHost && (
            <Check
              label={t("study")}
              checked={controls.study}
              onChange={(on) => send({ type: "study", on })}
            />
          )}
          {hasFullScreen() && (
            <button type="button" class="button" onClick={toggleFullScreen}>
              {t(fullScreen.isOn ? "fullscreen.leave" : "fullscreen")}
            </button>
          )}
          <div class="offers">
            {controls.canDownload && <Download />}
            {controls.isHost && <OpenFile isSafe={controls.keepsOldGame} onOpen={close} />}
            {controls.isHost && (
              <button type="button" class="button" onClick={() => setExporting(true)}>
                {t("replay.open")}
              </button>
            )}
          </div>
          {controls.canDownload && controls.downloadHasSecrets && <small>{t("file.download.secrets")}</small>}
          {controls.isHost && (
            <div class="offers">
              {view.inviting && !view.inviting.isSuggested && (
                <button type="button" class="button" onClick={invite}>
                  {t("invite")}
                </button>
              )}
              <button type="button" class="button" onClick={() => send({ type: "open_editor" })}>
                {t("editor.open")}
              </button>
              <button type="button" class="button" onClick={() => send({ type: "show_setup", show: true })}>
                {t("new_game")}
              </button>
            </div>
          )}
        </div>
      )}
    </div>
  );
}
