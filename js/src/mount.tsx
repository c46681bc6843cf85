import type { AnyModel, Initialize, Render } from "@anywidget/types";
import { type ComponentType, render } from "preact";
import { Frame } from "./Frame";
import { guardShortcuts } from "./keys";
import { KernelLink, type Link, type Traits } from "./link";
import { askForMissedViews } from "./missedViews";
import type { Arrive } from "./protocol";
import { restoreOutput } from "./reload";
import styles from "./styles/table.css";

/** Draws in a shadow root, so that the artwork's ids and our styles stay apart from the page's. */
export function mount(
  el: HTMLElement,
  link: Link,
  Screen: ComponentType,
  moreStyles = "",
  onShape?: (shape: Arrive["shape"]) => void,
) {
  const host = el.appendChild(document.createElement("div"));
  const stopGuarding = guardShortcuts(host);
  const shadow = host.attachShadow({ mode: "open" });
  render(
    <>
      <style>{styles + moreStyles}</style>
      <Frame link={link} onShape={onShape}>
        <Screen />
      </Frame>
    </>,
    shadow,
  );
  return () => {
    render(null, shadow);
    stopGuarding();
    host.remove();
  };
}

/** Hides the picture that stands in for the board where it cannot come alive, and JupyterLab's row for it. */
function hideSavedPicture(id: string): HTMLElement {
  const style = document.head.appendChild(document.createElement("style"));
  // A notebook that is not trusted shows no widget, and strips the picture's own style: there it stays.
  style.textContent = `.${id}:has(>style),.jp-OutputArea-child:has(>.jp-RenderedHTML>.${id}>style){display:none}`;
  return style;
}

/** Does what is due once for a board on a page, whether or not it is in sight. */
const initialize: Initialize<Traits> = ({ model }) => {
  const hider = hideSavedPicture(model.get("_still_id"));
  model.on("msg:custom", (content: { type: string }) => content.type === "touch" && touch(model));
  restoreOutput(model);
  askForMissedViews(model);
  return () => hider.remove();
};

function touch(model: AnyModel<Traits>): void {
  model.set("_touched", Math.random());
  model.save_changes();
}

/** An anywidget that shows a screen, and tells the kernel while it is on a page and how wide. */
export function widget(Screen: ComponentType, moreStyles = "") {
  const renderWidget: Render<Traits> = ({ model, el }) => {
    const link = new KernelLink(model);
    const page = Math.random().toString(36).slice(2);
    let shape: Arrive["shape"] = "wide";
    const arrive = () => void link.send({ type: "arrive", page, shape });
    link.onRollCall = arrive;
    const unmount = mount(el, link, Screen, moreStyles, (wanted) => {
      shape = wanted;
      arrive();
    });
    return () => {
      unmount();
      void link.send({ type: "leave", page });
      link.close();
    };
  };
  return { initialize, render: renderWidget };
}
