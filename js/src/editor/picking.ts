import { useState } from "preact/hooks";
import type { Movable } from "../protocol";
import { useTable } from "../table";

export const OFF_BOARD = 0;

/** A piece, or a place, is first picked and then put. */
export interface Picking {
  picked: Movable | null;
  /** Picking the same one again lets go of it. */
  pick: (piece: Movable | null) => void;
  put: (place: number) => void;
}

export function usePicking(): Picking {
  const { send } = useTable();
  const [picked, setPicked] = useState<Movable | null>(null);
  return {
    picked,
    pick: (piece) => setPicked(piece?.sprite === picked?.sprite ? null : piece),
    put: (place) => {
      if (picked)
        send({ type: "edit_piece", piece: picked.piece, seat: picked.seat, origin: picked.origin, place });
      setPicked(null);
    },
  };
}
