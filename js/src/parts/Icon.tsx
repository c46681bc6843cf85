import type { Chip } from "../shorthands";

/** A symbol of the artwork. It explains itself under the pointer, unless it `isMute`. */
export function Icon({ symbol, isMute }: { symbol: string; isMute?: boolean }) {
  return (
    <svg
      class={symbol.startsWith("card-") ? "icon card" : "icon"}
      aria-hidden="true"
      data-tip={isMute ? undefined : symbol}
    >
      <use href={`#${symbol}`} />
    </svg>
  );
}

export function Chips({ chips }: { chips: Chip[] }) {
  return (
    <>
      {chips.map(([symbol, text], index) => (
        <span class="chip" key={index} aria-hidden="true">
          {symbol && <Icon symbol={symbol} />}
          {text}
        </span>
      ))}
    </>
  );
}

/** What a screen reader says in place of pictures and their figures. */
export function Unseen({ parts }: { parts: (string | false | undefined)[] }) {
  const text = parts.filter(Boolean).join(". ");
  return text ? <span class="unseen">{text}</span> : null;
}

/** A sign on a control, drawn from strokes on a grid of 16. */
export function Glyph({ path }: { path: string }) {
  return (
    <svg class="glyph" viewBox="0 0 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
