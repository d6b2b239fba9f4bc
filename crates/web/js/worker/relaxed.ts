import * as bindings from "../wasm/relaxed/qhat.js";
import { serveInBrowser } from "./browser.js";

serveInBrowser(bindings, new URL("../wasm/relaxed/qhat_bg.wasm", import.meta.url));
