// Usage: node bench-page.js TABLE...
// Times the page in Chromium while an end is dragged along a route, on the built-in map and on each table of a map.
import { execSync } from "node:child_process";
import { basename } from "node:path";

import { chromium } from "playwright-core";

const MOVES = 100;
const SCREENS = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, isMobile: true },
};

/**
 * Runs in the page. A redraw is the time from a move of the pointer until the route has changed, and
 * that of any painting. The wait for the screen's next frame lies between the two, and is left out.
 */
function watchRedraws() {
  const request = requestAnimationFrame;
  let movedAt = 0;
  globalThis.redraw = null;
  addEventListener("pointermove", () => (movedAt = performance.now()), { capture: true });
  globalThis.requestAnimationFrame = (paint) =>
    request(() => {
      const started = performance.now();
      paint();
      globalThis.painting = performance.now() - started;
    });
  new MutationObserver(() => {
    const tracing = performance.now() - movedAt;
    request(() => globalThis.onRedraw?.(tracing + globalThis.painting));
  }).observe(document.querySelector("#route-line"), { attributes: true });
}

/** Runs in the page, and gives the points on the screen of the route's cells. */
function routeOnScreen() {
  const line = document.querySelector("#route-line");
  return Array.from(line.points, (point) => point.matrixTransform(line.getScreenCTM())).map(({ x, y }) => ({ x, y }));
}

async function timeDrag(page, end) {
  await page.waitForSelector("#count:not(:empty):not([aria-busy])");
  await page.locator("#frame").scrollIntoViewIfNeeded();
  const route = await page.evaluate(routeOnScreen);
  if (end === "target") route.reverse();
  // The end stays in the nearer half of the route, and goes back and forth.
  const stops = [1, 2, 3, 4, 5].map((tenth) => route[Math.round((route.length * tenth) / 10)]);
  await page.mouse.move(route[0].x, route[0].y);
  await page.mouse.down();
  const times = [];
  for (let move = 0; move < MOVES; move++) {
    await page.evaluate(() => {
      globalThis.painting = 0;
      globalThis.redraw = new Promise((resolve) => (globalThis.onRedraw = resolve));
    });
    await page.mouse.move(stops[move % stops.length].x, stops[move % stops.length].y);
    times.push(await page.evaluate(() => globalThis.redraw));
  }
  await page.mouse.move(route[0].x, route[0].y);
  await page.mouse.up();
  times.sort((one, other) => one - other);
  return [times[MOVES / 2], times[MOVES * 0.95]].map((time) => time.toFixed(1)).join(" and ");
}

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
console.log("| ms, median and 95th percentile | screen | dragging the target | dragging the start |\n|---|---|---|---|");
for (const table of [undefined, ...process.argv.slice(2)]) {
  for (const [screen, settings] of Object.entries(SCREENS)) {
    const page = await browser.newPage({ ...settings, offline: true });
    await page.goto(new URL("dist/index.html", import.meta.url).href);
    await page.waitForSelector("#count:not(:empty)");
    if (table) {
      await page.setInputFiles("#file", table);
      await page.waitForURL(/#file=/);
      await page.waitForSelector("#working:empty", { state: "attached" });
    }
    await page.evaluate(watchRedraws);
    const times = [await timeDrag(page, "target"), await timeDrag(page, "start")];
    console.log(`| ${table ? basename(table, ".hst") : "The garden"} | ${screen} | ${times.join(" | ")} |`);
    await page.close();
  }
}
await browser.close();
