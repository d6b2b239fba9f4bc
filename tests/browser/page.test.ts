import assert from "node:assert/strict";
import { test } from "node:test";
import { EXAMPLES } from "../../www/examples.ts";
import { answers } from "../node/support/faults.ts";
import { manifestOf, MODEL } from "../node/support/setup.ts";
import { site } from "./support.ts";

const BUNDLE = "/some/path/models/t5-small/";

const type = (page, text) => page.getByLabel("English").fill(text);
const cards = (page) => page.locator("#sentences > li");

/** The translation, once the page has finished the text that it has now. */
async function translation(page) {
  await page.locator("#copy:enabled").waitFor();
  return page.locator("#translation").textContent();
}

test("typed English becomes German, with q̂ and a verdict for each sentence", async (t) => {
  const { page, visit } = await site(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await visit();
  await type(page, "The house is small.\nThank you very much.");
  const text = await translation(page);
  assert.match(text, /^Das Haus ist klein\.\n.*Dank/);
  assert.equal(await cards(page).count(), 2);
  for (const card of await cards(page).allInnerTexts()) assert.match(card, /^Good\s+q̂ 0\.\d\d/);
  assert.equal(await page.locator("#summary").innerText(), "2 sentences: 2 good");
  assert.equal(await page.locator("#status").innerText(), "Ready on your CPU");

  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), text);

  await page.getByLabel("Translate into").selectOption("French");
  assert.match(await translation(page), /maison/);
  await page.getByRole("button", { name: "Clear" }).click();
  await cards(page).first().waitFor({ state: "detached" });
  assert.equal(await page.locator("#translation").textContent(), "");
});

test("a withheld sentence is said to be, and can be translated anyway by keyboard", async (t) => {
  const { page, visit } = await site(t);
  await visit();
  await page.getByRole("button", { name: "Hard to translate" }).click();
  const gated = await translation(page);
  const card = cards(page).last();
  const source = await card.locator(".source").textContent();
  assert(gated.endsWith(source));
  assert.match(await card.innerText(), /^Poor[^]*Withheld/);
  assert.notEqual(await card.locator(".reasons").innerText(), "");
  assert.match(await page.locator("#summary").innerText(), /1 withheld and left in English/);

  await card.getByRole("button", { name: "Translate anyway" }).press("Enter");
  await card.getByRole("button").waitFor({ state: "detached" });
  const insisted = await card.locator(".target").textContent();
  assert.notEqual(insisted, source);
  assert((await translation(page)).endsWith(insisted));
  assert.match(await card.innerText(), /^Poor/);
  assert(await card.evaluate((card) => card === document.activeElement));

  await type(page, `Good morning. ${EXAMPLES["Hard to translate"]}`);
  assert.match(await translation(page), /Morgen/);
  assert.equal(await card.getAttribute("data-status"), "translated");
});

test("markup stays text, and a long word fits a phone", async (t) => {
  const { page, visit } = await site(t, { viewport: { width: 320, height: 640 } });
  await visit();
  const markup = `<img src="x" onerror="alert(1)"> Please open <b>this</b> ${"link".repeat(40)}.`;
  await type(page, markup);
  await translation(page);
  assert.equal(await page.locator("main img, main b").count(), 0);
  assert.equal((await page.locator(".source").allTextContents()).join(" "), markup);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("the download shows its size, and its failure can be tried again", async (t) => {
  const { server, page, visit } = await site(t);
  const { name } = manifestOf(MODEL).decoder[0];
  const held = server.hold(BUNDLE + name);
  await visit();
  await type(page, "The house is small.");
  await page.getByText(/[\d.]+ of [\d.]+ MB/).waitFor();

  answers.html(await held);
  assert.match(await page.getByRole("alert").innerText(), /missing or damaged[^]*HTML/);

  server.overrides.clear();
  await page.getByRole("button", { name: "Try again" }).click();
  assert.equal(await translation(page), "Das Haus ist klein.");
  assert.equal(await page.getByRole("alert").count(), 0);
});
