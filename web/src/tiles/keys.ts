import { useLayoutEffect } from "preact/hooks";

const ARROWS: Record<string, string> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
};

/** Listens for arrows, as move letters, and for Undo, anywhere that they have no other use. */
export function useGameKeys(
  enabled: boolean,
  onArrow: (letter: string) => void,
  onUndo: () => void,
): void {
  useLayoutEffect(() => {
    if (!enabled) return;
    function listen(event: KeyboardEvent) {
      if ((event.target as Element).closest("input, select, textarea, .scroller")) return;
      const letter = ARROWS[event.key];
      const hasModifier = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
      if (letter && !hasModifier) onArrow(letter);
      else if (event.key === "z" && (event.ctrlKey || event.metaKey)) onUndo();
      else return;
      event.preventDefault();
    }
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  });
}
