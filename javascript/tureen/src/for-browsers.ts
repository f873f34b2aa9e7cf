// `tureen` in browsers, where the import waits until the module is fetched.

import { init } from "./engine.js";

export * from "./api.js";

await init();
