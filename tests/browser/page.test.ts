import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EXAMPLES } from "../../www/examples.ts";
import { LONG_DOCUMENT, manifestOf, MODEL, translateNatively } from "../node/support/setup.ts";
import { BUNDLE, button, cards, spoil, translation, type } from "./page-support.ts";
import { site } from "./support.ts";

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
  assert.match(await page.locator("#summary").innerText(), /1 withheld and left as written/);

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
  await button(page, "Show").click();
  assert.equal(await page.locator("#large-source").textContent(), markup);
  assert.equal(await page.locator(":is(main, dialog) :is(img, b)").count(), 0);
  await page.keyboard.press("Escape");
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

  await spoil(server, held, BUNDLE + name);
  assert.match(await page.getByRole("alert").innerText(), /missing or damaged[^]*HTML/);

  server.overrides.clear();
  await page.getByRole("button", { name: "Try again" }).click();
  assert.equal(await translation(page), "Das Haus ist klein.");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("q̂ shows while the decoder is still on its way", async (t) => {
  const { server, page, visit } = await site(t);
  const { name } = manifestOf(MODEL).decoder[0];
  const held = server.hold(BUNDLE + name);
  await visit();
  await type(page, "The house is small.");
  await page
    .locator("#forecast")
    .getByText(/q̂ 0\.\d\d/)
    .waitFor();
  assert.match(await cards(page).innerText(), /^Good\s+q̂ 0\.\d\d[^]*Translating…/);
  assert.equal(await page.locator("#translation").textContent(), "");

  (await held).end(readFileSync(join(MODEL, name)));
  assert.equal(await translation(page), "Das Haus ist klein.");
  assert.equal(await cards(page).count(), 1);
});

test("a long text streams in, and gives way to a short one", async (t) => {
  const { page, visit } = await site(t);
  await visit();
  await type(page, LONG_DOCUMENT);
  await cards(page).first().waitFor();
  assert(await button(page, "Copy").isDisabled());
  await type(page, "The house is small.");
  assert.equal(await translation(page), "Das Haus ist klein.");
  assert.equal(await cards(page).count(), 1);
});

test("the words that a reason is about are underlined", async (t) => {
  const { page, visit } = await site(t);
  await visit();
  const text = "Good morning. Это предложение написано по-русски.";
  await page.getByLabel("Permissive").check();
  await type(page, text);
  await translation(page);
  const spans = translateNatively(text)
    .sentences.flatMap((sentence) => sentence.reasons)
    .filter(({ start }) => start !== undefined);
  assert.notEqual(spans.length, 0);
  const marked = (await page.locator(".source mark").allTextContents()).join("");
  for (const { start, end } of spans) assert(marked.includes(text.slice(start, end)));
  assert(!marked.includes("Good morning"));
});

test("caution decides what is withheld, and is remembered with the language", async (t) => {
  const { page, visit } = await site(t);
  await visit();
  const hard = EXAMPLES["Hard to translate"];
  await type(page, `She ran out of petrol on the way home. ${hard}`);
  const withheld = async () => {
    await translation(page);
    return cards(page).and(page.locator("[data-status=withheld]")).count();
  };
  assert.equal(await withheld(), 1);
  await page.getByLabel("Balanced").press("ArrowLeft");
  assert.equal(await withheld(), 2);
  await page.getByLabel("Permissive").check();
  assert.equal(await withheld(), 0);
  assert.match(await cards(page).last().innerText(), /^Poor/);

  await page.getByLabel("Translate into").selectOption("French");
  await page.reload();
  await type(page, "The house is small.");
  assert.match(await translation(page), /maison/);
  assert(await page.getByLabel("Permissive").isChecked());
});

test("large text shows both languages, and keeps the mark on a withheld sentence", async (t) => {
  const { page, visit } = await site(t);
  await visit();
  await button(page, "Hard to translate").click();
  const text = await translation(page);
  await button(page, "Show").press("Enter");
  const dialog = page.getByRole("dialog");
  assert.deepEqual(await dialog.getByRole("heading").allInnerTexts(), ["Deutsch", "English"]);
  assert.deepEqual(await dialog.locator("[translate=no]").allTextContents(), [
    text,
    EXAMPLES["Hard to translate"],
  ]);
  assert.equal(await dialog.locator("[data-status=withheld]").count(), 1);
  await page.keyboard.press("Escape");
  assert(await button(page, "Show").evaluate((show) => show === document.activeElement));
});

test("a GPU that cannot be used is said to be, and the CPU takes over on request", async (t) => {
  const { page, visit } = await site(t);
  await page.addInitScript("delete Navigator.prototype.gpu");
  await visit();
  await type(page, "The house is small.");
  const choose = async (device) => {
    await button(page, "Settings").click();
    await page.getByLabel("Run on").selectOption(device);
    await button(page, "Close").click();
  };
  await choose("GPU");
  assert.match(await page.getByRole("alert").innerText(), /GPU cannot be used/);
  await choose("CPU");
  assert.equal(await translation(page), "Das Haus ist klein.");
  assert.equal(await page.locator("#status").innerText(), "Ready on your CPU");
});
