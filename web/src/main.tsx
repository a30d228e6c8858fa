import { render } from "preact";
import { App } from "./app";
import { messageOf } from "./text";
import { restoreTheme } from "./ui/theme-button";
import { firstPlace } from "./use-address";

/** The rest of the page is fetched for use offline once the first puzzle has had its turn. */
const SETTLING_MS = 1500;

function keepForOffline(): void {
  // A page that is served over plain HTTP, or in a private window, just stays online.
  navigator.serviceWorker?.register("./offline.js").catch(() => {});
}

restoreTheme();
const splash = document.getElementById("splash")!;
firstPlace().then(
  (first) => {
    render(<App first={first} />, document.getElementById("app")!);
    splash.remove();
    setTimeout(keepForOffline, SETTLING_MS);
  },
  (error) => {
    splash.role = "alert";
    splash.textContent = `Parlour couldn’t load its solver. Reload the page, or try a browser with WebAssembly. ${messageOf(error)}`;
  },
);
