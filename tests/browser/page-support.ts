// What the tests of the page share. It starts no browser.

import { answers } from "../node/support/faults.ts";

export const BUNDLE = "/some/path/models/t5-small/";

export const type = (page, text) => page.getByRole("textbox", { name: "English" }).fill(text);
export const cards = (page) => page.locator("#sentences > li");
export const button = (page, name) => page.getByRole("button", { name });

/** The translation, once the page has finished the text that it has now. */
export async function translation(page) {
  await page.locator("#copy:enabled").waitFor();
  return page.locator("#translation").textContent();
}

/** Resolves once the page names the file, as opened or as refused. */
export async function openFile(page, name, content) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open file").click();
  await (await chooser).setFiles({ name, mimeType: "", buffer: Buffer.from(content) });
  await page.locator("#file-name, #error:visible").getByText(name).waitFor();
}

/** Answers a held request with an HTML page, and the package's retries too. */
export async function spoil(server, held, path) {
  const response = await held;
  server.overrides.set(path, answers.html);
  answers.html(response);
}
