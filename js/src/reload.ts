import type { AnyModel } from "@anywidget/types";
import type { Traits } from "./link";

const WIDGET = "application/vnd.jupyter.widget-view+json";

/** What is used of JupyterLab's model of a cell. Only a code cell has outputs. */
interface Cell {
  id: string;
  executionCount: number | null;
  trusted: boolean;
  outputs?: { toJSON(): unknown; add(output: object): void; clear(): void };
}

interface Manager {
  context?: { ready: Promise<void>; model: { cells?: Iterable<Cell> } };
}

/**
 * Puts a board back into its cell, if the page has loaded a notebook that was saved before the cell ran.
 * Only the widget manager of JupyterLab and Notebook 7 leads to the notebook; elsewhere this does nothing.
 */
export function restoreOutput(model: AnyModel<Traits>): void {
  const home = model.get("_home_output");
  if (!home) return;
  const context = (model.widget_manager as Manager | undefined)?.context;
  void context?.ready.then(() => {
    const cell = [...(context.model.cells ?? [])].find(({ id }) => id === home.cell);
    if (!cell?.outputs || JSON.stringify(cell.outputs.toJSON()).includes(home.model)) return;
    // Running the cell cleared it and made it trusted, without which it shows no widget.
    if (cell.executionCount !== home.count || !cell.trusted) cell.outputs.clear();
    cell.trusted = true;
    cell.executionCount = home.count;
    const widget = { version_major: 2, version_minor: 0, model_id: home.model };
    cell.outputs.add({
      output_type: "display_data",
      data: { [WIDGET]: widget, "text/plain": "" },
      metadata: {},
    });
  });
}
