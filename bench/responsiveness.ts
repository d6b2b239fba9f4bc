// How long the package holds the page's own thread, and how soon it hears an abort.

import type { Browser, Page } from "playwright-core";
import { launch } from "./browser.ts";
import { settings } from "./setup.ts";
import { layOut, serve } from "./site.ts";

/** An entry of Chromium's trace, with its times in microseconds. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

const STAGES = {
  load: "Loading from the server, and writing the cache",
  reload: "Loading from the cache",
  translate: "Translating 200 sentences in one call",
  stream: "Streaming 200 sentences",
  assess: "Assessing 2,000 sentences in one call",
};

const DELAYS = {
  abortDownload: "From aborting a download to its rejection",
  abortTranslation: "From aborting a document to its rejection",
  abortToIdle: "From aborting a document to the worker's next answer",
};

function run<T>(page: Page, name: string): Promise<T> {
  return page.evaluate(`import("/page/responsiveness.js").then((steps) => steps.${name}())`);
}

/** The longest task of the page's thread during a stage: by the clock, and on the processor. */
async function longestTask(browser: Browser, page: Page, stage: string) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await run(page, stage);
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const threadOf = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const pages = events.filter(({ args }) => args?.name === "CrRendererMain").map(threadOf);
  const tasks = events.filter((it) => it.name === "RunTask" && pages.includes(threadOf(it)));
  if (tasks.length === 0) throw new Error("the trace has no task of the page");
  const longest = (key: "dur" | "tdur") =>
    tasks.reduce((max, it) => Math.max(max, it[key] ?? 0), 0);
  return [longest("dur"), longest("tdur")].map((time) => (time / 1000).toFixed(1));
}

const site = await serve(await layOut({ qhat: settings.bundle }));
const browser = await launch();
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  console.log("| Stage | Longest task, ms | On the processor, ms |\n| --- | --- | --- |");
  for (const [stage, title] of Object.entries(STAGES)) {
    console.log(`| ${title} | ${(await longestTask(browser, page, stage)).join(" | ")} |`);
  }
  console.log("\n| Delay | Median, ms | Longest, ms |\n| --- | --- | --- |");
  for (const [step, title] of Object.entries(DELAYS)) {
    const times = (await run<number[]>(page, step)).sort((a, b) => a - b);
    const figures = [times[times.length >> 1]!, times.at(-1)!].map((time) => time.toFixed(1));
    console.log(`| ${title} | ${figures.join(" | ")} |`);
  }
  console.log(`\nChromium ${browser.version()}`);
} finally {
  await browser.close();
  site.close();
}
