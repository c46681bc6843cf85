import type { Render } from "@anywidget/types";
import { type ComponentType, render } from "preact";
import { Frame } from "./Frame";
import { KernelLink, type Link, type Traits } from "./link";
import type { Arrive } from "./protocol";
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
  // JupyterLab sees a key press as coming from the shadow host, and looks for this on it.
  host.dataset.lmSuppressShortcuts = "true";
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
    host.remove();
  };
}

/** Hides the picture that stands in for the board where it cannot come alive, and JupyterLab's row for it. */
function hideSavedPicture(el: HTMLElement, id: string): HTMLElement {
  const style = el.appendChild(document.createElement("style"));
  style.textContent = `.${id}{display:none}.jp-OutputArea-child:has(>.jp-RenderedHTML>.${id}){display:none}`;
  return style;
}

/** An anywidget that shows a screen, and tells the kernel while it is on a page and how wide. */
export function widget(Screen: ComponentType, moreStyles = "") {
  const renderWidget: Render<Traits> = ({ model, el }) => {
    const hider = hideSavedPicture(el, model.get("_still_id"));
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
      hider.remove();
      void link.send({ type: "leave", page });
      link.close();
    };
  };
  return { render: renderWidget };
}
