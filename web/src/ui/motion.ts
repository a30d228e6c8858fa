function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Brings a table back into view, for on a phone the forms that change it are far below. */
export function reveal(element: Element | null): void {
  element?.scrollIntoView({
    block: "nearest",
    behavior: prefersStillness() ? "instant" : "smooth",
  });
}
