import * as bindings from "../wasm/simd128/qhat.js";
import { serveInBrowser } from "./browser.js";

serveInBrowser(bindings, new URL("../wasm/simd128/qhat_bg.wasm", import.meta.url));
