// The real `prepare` script, with a stand-in for `cargo xtask build`, which takes many minutes.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { ROOT, run, temporaryFolder } from "./support/setup.ts";

// Like the real one it runs `npm ci`, which must not start it again.
const CARGO = `#!/bin/sh
echo "$@" >> "$CARGO_LOG"
npm ci --offline --no-audit && mkdir dist && touch dist/index.js
`;

test("prepare builds once for an install from git, and never inside the checkout", async (t) => {
  const folder = temporaryFolder(t);
  const [checkout, app, log] = ["checkout", "app", "log"].map((name) => join(folder, name));
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH, CARGO_LOG: log };
  const succeed = async (cwd, line, ...rest) => {
    const [program, ...args] = line.split(" ");
    const { status, stdout, stderr } = await run(program, [...args, ...rest], { cwd, env });
    assert.equal(status, 0, stdout + stderr);
  };
  const start = (cwd, manifest) => {
    mkdirSync(cwd);
    writeFileSync(join(cwd, "package.json"), JSON.stringify(manifest));
  };
  const { name, version, files, scripts } = JSON.parse(readFileSync(join(ROOT, "package.json")));
  start(checkout, { name, version, files, scripts });
  start(app, {});
  writeFileSync(join(checkout, ".gitignore"), readFileSync(join(ROOT, ".gitignore")));
  writeFileSync(join(folder, "cargo"), CARGO, { mode: 0o755 });

  await succeed(checkout, "npm install --offline --no-audit");
  await succeed(checkout, "npm pack --dry-run");
  assert(!existsSync(log));

  await succeed(checkout, "git init");
  await succeed(checkout, "git add .");
  await succeed(
    checkout,
    "git -c user.name=test -c user.email=test@example.invalid commit -m test",
  );
  await succeed(app, "npm install --offline --no-audit", `git+file://${checkout}`);
  assert.equal(readFileSync(log, "utf8"), "xtask build\n");
  assert(existsSync(join(app, "node_modules/qhat/dist/index.js")));
});
