import type { JSX } from "preact";
import { Button } from "./button";

const KEY = "parlour-theme-v1";

export function restoreTheme(): void {
  try {
    document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Where storage is blocked, the system's theme will do.
  }
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isSystemDark = matchMedia("(prefers-color-scheme: dark)").matches;
  // Switching back follows the system again.
  const opposite = isSystemDark ? "light" : "dark";
  dataset.theme = dataset.theme === opposite ? "" : opposite;
  try {
    localStorage.setItem(KEY, dataset.theme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}

export function ThemeButton(): JSX.Element {
  return (
    <Button look="quiet" icon="theme" label="Switch between light and dark" onClick={switchTheme} />
  );
}
