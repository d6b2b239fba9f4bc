import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, cards, openFile, translation, type } from "./page-support.ts";
import { site } from "./support.ts";

const BOM = "\uFEFF";

async function save(page) {
  await translation(page);
  const downloading = page.waitForEvent("download");
  await button(page, "Save").click();
  const download = await downloading;
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

test("a text is saved with the line ends and the mark that it came with", async (t) => {
  const { page, visit } = await site(t);
  await visit();
  await openFile(page, "my.notes.txt", `${BOM}The house is small.\r\n\r\nThe car is red.\r\n`);
  const windows = `${BOM}Das Haus ist klein.\r\n\r\nDas Auto ist rot.\r\n`;
  assert.deepEqual(await save(page), ["my.notes.de.txt", windows]);

  await button(page, "Clear").click();
  await type(page, "The house is small.\n");
  assert.deepEqual(await save(page), ["translation.de.txt", "Das Haus ist klein.\n"]);
});

test("an HTML file keeps its markup, of which none comes alive in the page", async (t) => {
  const { server, page, visit } = await site(t);
  await visit();
  const html = (sentence) =>
    `<!doctype html>\n<p>${sentence}</p><img src="seen.png"><script>throw "ran"</script>\n`;
  await openFile(page, "house.html", html("The <b>house</b> is small."));
  assert.deepEqual(await save(page), ["house.de.html", BOM + html("Das <b>Haus</b> ist klein.")]);
  assert(!server.paths().some((path) => path.includes("seen.png")));
});

test("an attribute that is translated anyway stays one attribute", async (t) => {
  const { page, visit } = await site(t);
  await visit();
  await page.getByLabel("Cautious").check();
  await openFile(page, "image.html", "<img alt=Doohickey>");
  await translation(page);
  await button(page, "Translate anyway").click();
  await cards(page).getByRole("button").waitFor({ state: "detached" });
  assert.match(await translation(page), /^<img alt="[^"]+">$/);
});

test("a file that is not UTF-8 text, or too large, is refused and nothing is lost", async (t) => {
  const { page, visit } = await site(t);
  await visit();
  await type(page, "The house is small.");
  await translation(page);
  for (const [name, content, says] of [
    ["latin.txt", Buffer.from("A café.", "latin1"), /not UTF-8/],
    ["marked.txt", Buffer.from(`${BOM}Hello.`, "utf16le"), /not UTF-8/],
    ["wide.txt", Buffer.from("Hello.", "utf16le"), /not UTF-8/],
    ["huge.txt", Buffer.alloc(5e6 + 1, "a"), /over 5 MB/],
  ]) {
    await openFile(page, name, content);
    assert.match(await page.getByRole("alert").innerText(), says);
  }
  assert.equal(await page.getByRole("textbox").inputValue(), "The house is small.");
  assert.equal(await translation(page), "Das Haus ist klein.");
});
