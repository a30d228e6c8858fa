import { render } from "preact";
import { App } from "./app";
import { loadEngine } from "./engine/load";
import { messageOf } from "./text";
import { restoreTheme } from "./ui/theme-button";

restoreTheme();
const splash = document.getElementById("splash")!;
loadEngine().then(
  () => {
    render(<App />, document.getElementById("app")!);
    splash.remove();
  },
  (error) => {
    splash.role = "alert";
    splash.textContent = `Parlour couldn’t load its solver. Reload the page, or try a browser with WebAssembly. ${messageOf(error)}`;
  },
);
