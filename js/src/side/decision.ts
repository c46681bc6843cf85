import { useState } from "preact/hooks";
import type { Panel } from "../protocol";

/** How far the player has got with the decision that is due, before anything is sent. */
export interface Decision {
  key: string;
  panel: Panel | undefined;
  open: (key: string) => void;
  /** Which pieces of the panel's builder are in. */
  chosen: boolean[];
  toggle: (piece: number) => void;
}

export const MAIN = "main";

export function useDecision(panels: Record<string, Panel>, revision: string): Decision {
  const [draft, setDraft] = useState<{ revision: string; key: string; chosen?: boolean[] } | null>(null);
  const current = draft?.revision === revision && draft.key in panels ? draft : null;
  const key = current?.key ?? MAIN;
  const panel = panels[key];
  const chosen = current?.chosen ?? panel?.builder?.pieces.map((piece) => piece.chosen) ?? [];
  return {
    key,
    panel,
    chosen,
    open: (next) => setDraft({ revision, key: next }),
    toggle: (piece) =>
      setDraft({ revision, key, chosen: chosen.map((on, index) => on !== (index === piece)) }),
  };
}
