import init from "../../generated/parlour_wasm";
import address from "../../generated/parlour_wasm_bg.wasm?url";
import { prepareWorker } from "./client";

async function compile(): Promise<WebAssembly.Module> {
  // Compiling from a stream would need a MIME type that not every static host sends.
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Compiles the WebAssembly once, for both the page and its worker. */
export async function loadEngine(): Promise<void> {
  const compiling = compile();
  await prepareWorker(compiling);
  await init({ module_or_path: await compiling });
}
