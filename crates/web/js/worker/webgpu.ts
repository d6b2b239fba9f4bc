import * as bindings from "../wasm/webgpu/qhat.js";
import { serveInBrowser } from "./browser.js";

serveInBrowser(bindings, new URL("../wasm/webgpu/qhat_bg.wasm", import.meta.url));
