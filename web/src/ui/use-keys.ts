import { useLayoutEffect } from "preact/hooks";

/** Where keys have a use of their own. */
const BUSY = "input:not([type=checkbox]), select, textarea, dialog, .scroller";

/** Acts on keys anywhere that they have no other use. Ctrl+Z and ⌘Z are the key `Undo`. */
export function useKeys(enabled: boolean, actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    if (!enabled) return;
    function listen(event: KeyboardEvent) {
      const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
      const isCommand = ctrlKey || metaKey;
      const isPlain = !isCommand && !altKey && !(shiftKey && key.length > 1);
      const action = isPlain ? actions[key] : isCommand && key === "z" && actions.Undo;
      const owner = (event.target as Element).closest(key === "Escape" ? "dialog" : BUSY);
      if (!action || owner || event.defaultPrevented) return;
      event.preventDefault();
      action();
    }
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  });
}
