import { useLayoutEffect, useRef } from "preact/hooks";
import type { View } from "../protocol";

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.16;

let audio: AudioContext | undefined;

/** A browser lets a page sound only once it has been touched. */
export function prepareSound(): void {
  for (const kind of ["click", "keydown"])
    addEventListener(kind, () => void (audio ??= new AudioContext()).resume(), { capture: true });
}

function chime(): void {
  if (!audio) return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  }
}

/** What the others are waiting for from this guest, as the key of a label. */
export function dutyOf({ company }: View): "title.answer" | "title.turn" | null {
  if (company?.consent?.part === "answer") return "title.answer";
  return company?.isOwnTurn ? "title.turn" : null;
}

/** Sounds when the guest is wanted, and was not a moment ago. */
export function useChime(duty: string | null, isOn: boolean): void {
  const was = useRef(duty);
  useLayoutEffect(() => {
    if (duty && duty !== was.current && isOn) chime();
    was.current = duty;
  }, [duty, isOn]);
}
