// Opens the page as a person would, from the disk and offline. It needs Chromium and the hideseek
// command, on the PATH or in CHROMIUM and HIDESEEK. SCREENSHOTS names a folder to keep pictures in.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const PAGE = new URL("../dist/index.html", import.meta.url).href;
const PHONE = { hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
/** The phones are small ones, less the browser's own bars. */
export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 720 } },
  upright: { viewport: { width: 320, height: 568 }, ...PHONE },
  sideways: { viewport: { width: 667, height: 320 }, ...PHONE },
};

export const fixture = (name) => fileURLToPath(new URL(`../../../tests/fixtures/${name}.hst`, import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "hideseek-page-"));
let browser;

before(async () => {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs the command, and gives what it prints. */
export function command(words) {
  return execFileSync(process.env.HIDESEEK ?? "hideseek", words.split(" "), { cwd: folder, stdio: "pipe" }).toString();
}

export function generate(name, flags) {
  command(`generate --output ${name} ${flags}`.trim());
  return join(folder, name);
}

export function generateGraph(name, rows, flags = "") {
  writeFileSync(join(folder, "edges.csv"), ["from,to,cost,name", ...rows].join("\n"));
  return generate(name, `--edges edges.csv ${flags}`);
}

// The page puts invisible marks of direction around labels.
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");

export async function visit(context, hash = "#preset=classic", { screen = "upright", colorScheme = "light" } = {}) {
  const page = await browser.newPage({ ...SCREENS[screen], offline: true, colorScheme });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error));
  page.on("request", (request) => /^(file|blob):/.test(request.url()) || problems.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(PAGE + hash);
  // A page that is still starting would answer for what is typed, and then again for Enter.
  await page.waitForFunction(() => document.querySelector("#rules:not(:empty), #table-message:not(:empty)"));
  const isShown = ([selector, wanted]) => {
    const element = document.querySelector(selector);
    const text = element.textContent.replace(/[\u2068\u2069]/g, "");
    return element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && text.includes(wanted);
  };
  return Object.assign(page, {
    says: (selector, wanted) => page.waitForFunction(isShown, [selector, wanted]),
    column: async (name) => (await page.locator(`#legs .${name}`).allTextContents()).map(plain),
    async open(path) {
      await page.setInputFiles("#file", path);
      await page.waitForSelector("#opening:empty", { state: "attached" });
      await page.waitForFunction(() => location.hash.startsWith("#file="));
    },
    async ask(start, target) {
      await page.fill("#start", String(start));
      await page.fill("#target", String(target));
      await page.press("#target", "Enter");
    },
    async isInView(selector) {
      const { top, bottom } = await page.locator(selector).evaluate((element) => element.getBoundingClientRect());
      return top >= -1 && bottom <= SCREENS[screen].viewport.height + 1;
    },
  });
}

/** Runs in the page, and lists whatever would keep a person from reading the route. */
function findUnreadable() {
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const taken = [...document.querySelectorAll("#legs svg")].map((drawing) => drawing.getBoundingClientRect());
  const brightness = (colour) => {
    const [red, green, blue] = colour.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const paper = brightness(getComputedStyle(document.body).backgroundColor);
  for (const cell of document.querySelectorAll("#answer, #count, #caption, #legs span, #scale span")) {
    const text = cell.textContent;
    if (text === "") continue;
    const ink = brightness(getComputedStyle(cell).color);
    if (Math.max(ink / paper, paper / ink) < 4.5) faults.push(`${text} is faint`);
    const range = document.createRange();
    range.selectNodeContents(cell);
    const box = range.getBoundingClientRect();
    if (box.left < 0 || box.right > innerWidth) faults.push(`${text} is clipped`);
    if (taken.some((other) => overlap(box, other))) faults.push(`${text} is crossed`);
    taken.push(box);
    for (const number of text.matchAll(/\b\d{1,20}\b/g)) {
      range.setStart(cell.firstChild, number.index);
      range.setEnd(cell.firstChild, number.index + number[0].length);
      if (new Set([...range.getClientRects()].map((line) => line.top)).size > 1) faults.push(`${number[0]} is split`);
    }
  }
  for (const box of document.querySelectorAll("[inputmode=numeric]")) {
    if (box.scrollWidth > box.clientWidth) faults.push(`${box.value} does not fit its box`);
  }
  return faults;
}

/** `prepare` brings up a route, which must be readable on each screen, light and dark. */
export async function checkReadable(context, name, prepare, hash = undefined) {
  for (const screen of Object.keys(SCREENS)) {
    for (const colorScheme of ["light", "dark"]) {
      const page = await visit(context, hash, { screen, colorScheme });
      await prepare(page);
      await page.says("#count", "There ");
      assert.deepEqual(await page.evaluate(findUnreadable), []);
      const pictures = process.env.SCREENSHOTS;
      if (pictures) await page.screenshot({ path: join(pictures, `${name}-${screen}-${colorScheme}.png`) });
    }
  }
}
