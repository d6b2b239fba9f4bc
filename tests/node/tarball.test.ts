import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MODEL, ROOT, run, temporaryFolder, TINY_CHECKPOINT } from "./support/setup.ts";

// It never calls destroy: an idle translator must not keep Node from exiting.
const APP = `
  import { createTranslator, type Result } from "qhat";
  import type { CreateMonitor } from "qhat/polyfill";
  const watch = (it: CreateMonitor) => it.addEventListener("downloadprogress", (at) => at.loaded);
  const translator = await createTranslator({ to: "de", modelUrl: ${JSON.stringify(MODEL)} });
  const result: Result = await translator.translate("The house is small.");
  console.log(result.text);
`;

test("the tarball installs alone, pulls, type-checks and translates", async (t) => {
  const cwd = temporaryFolder(t);
  const succeed = async (program, ...args) => {
    const { status, stdout, stderr } = await run(program, args, { cwd });
    assert.equal(status, 0, stdout + stderr);
    return stdout.trim();
  };

  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  const tarball = await succeed("npm", "pack", "--silent", ROOT);
  await succeed("npm", "install", "--offline", "--no-audit", `./${tarball}`);
  const installed = readdirSync(join(cwd, "node_modules")).filter((name) => name[0] !== ".");
  assert.deepEqual(installed, ["qhat"]);

  await succeed("npx", "--offline", "qhat", "pull", TINY_CHECKPOINT, "--out", "model");
  assert(readdirSync(join(cwd, "model")).includes("manifest.json"));

  writeFileSync(join(cwd, "app.ts"), APP);
  const tsc = join(ROOT, "node_modules/.bin/tsc");
  await succeed("node", tsc, "--strict", "--module", "nodenext", "--skipDefaultLibCheck", "app.ts");
  assert.equal(await succeed("node", "app.js"), "Das Haus ist klein.");
});
