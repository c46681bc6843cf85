interface Props {
  action: string;
  /** The panel that must be opened to find the action's button, and the one that is open. */
  opens: string;
  panel: string;
}

/** Points at the next button to press, from outside, so that buttons need know nothing of hints. */
export function Beckon({ action, opens, panel }: Props) {
  const wanted =
    opens && opens !== panel
      ? `.side :is([data-opens="${opens}"], .held[data-tip="${opens}"])`
      : `.side :is([data-action="${action}"], [data-action^="${action},"])`;
  return (
    <style>{`${wanted}{outline:3px solid var(--pointer);outline-offset:1px;animation:beckon 1.2s 6}`}</style>
  );
}
