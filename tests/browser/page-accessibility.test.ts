import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { EXAMPLES } from "../../www/examples.ts";
import { manifestOf, MODEL } from "../node/support/setup.ts";
import { BUNDLE, button, spoil, translation, type } from "./page-support.ts";
import { site } from "./support.ts";

const SCREENS = {
  "a dark phone": { colorScheme: "dark", viewport: { width: 360, height: 740 } },
  "a light desktop": { colorScheme: "light", viewport: { width: 1280, height: 800 } },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`axe finds no fault in any state of the page, on ${screen}`, async (t) => {
    const { server, page, visit } = await site(t, options);
    const faults = [];
    const audit = async (state) => {
      const { violations } = await page.evaluate("axe.run()");
      for (const { id, nodes } of violations) {
        faults.push(`${state}: ${id} at ${nodes.map((node) => node.target)}`);
      }
    };
    const decoder = BUNDLE + manifestOf(MODEL).decoder[0].name;
    const held = server.hold(decoder);
    await visit();
    await page.evaluate(axe.source);
    await type(page, `Our landlady rents the attic to lodgers. ${EXAMPLES["Hard to translate"]}`);
    await page.locator("#forecast .qhat").waitFor();
    await audit("downloading");

    await spoil(server, held, decoder);
    await button(page, "Try again").waitFor();
    await audit("failed");

    server.overrides.clear();
    await button(page, "Try again").click();
    await translation(page);
    await audit("translated");
    for (const dialog of ["Show", "Settings"]) {
      await button(page, dialog).click();
      await audit(dialog);
      await page.keyboard.press("Escape");
    }
    assert.deepEqual(faults, []);
  });
}
