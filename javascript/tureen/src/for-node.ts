// `tureen` in Node. It awaits nothing, so that `require` can load it too.

import { readFileSync } from "node:fs";
import { loadOnDemand } from "./engine.js";

export * from "./api.js";

loadOnDemand(() => readFileSync(new URL("../wasm/tureen_bg.wasm", import.meta.url)));
