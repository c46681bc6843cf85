/** What a guest's browser keeps between visits. A browser may refuse to keep anything. */
export function recall(key: string, where: "localStorage" | "sessionStorage" = "localStorage"): string {
  try {
    return window[where].getItem(`istanbul-guest.${key}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(
  key: string,
  value: string,
  where: "localStorage" | "sessionStorage" = "localStorage",
): void {
  try {
    window[where].setItem(`istanbul-guest.${key}`, value);
  } catch {
    // It is asked for again next time.
  }
}

/** A random id that is made once. `crypto.randomUUID` is withheld on plain HTTP. */
export function lastingId(key: string): string {
  const id = recall(key) || crypto.getRandomValues(new BigUint64Array(2)).join("-");
  remember(key, id);
  return id;
}
