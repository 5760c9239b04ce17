// Needs Chromium on the PATH, or in CHROMIUM. SCREENSHOT names a file to keep a picture in.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const nearby = (path) => new URL(path, import.meta.url);
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();

test("the page works from the disk, offline, by keyboard and at phone width", async (context) => {
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 340, height: 760 }, offline: true });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error));
  page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
  const says = (text) => page.getByRole("status").filter({ hasText: text }).waitFor();
  const moves = () => page.locator("#steps td:first-child").allTextContents();

  await page.goto(nearby("../dist/index.html").href);
  await says("Distance 4. 2 shortest routes.");
  for (const text of ["3", "43"]) {
    await page.keyboard.press("Tab");
    await page.keyboard.type(text);
  }
  await page.keyboard.press("Enter");
  await says("Distance 6.");
  assert.deepEqual(await moves(), ["start", "*2", "*2", "-1", "*2", "*2", "-1"]);
  assert.equal(await page.locator("#chart circle").count(), 7);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  await page.keyboard.type("x");
  await page.keyboard.press("Enter");
  await says('target "43x" is not a whole number');
  await page.setInputFiles("#file", fileURLToPath(nearby("../package.json")));
  await says("package.json: not a hideseek table");
  await page.fill("#k", "9");
  await page.setInputFiles("#file", fileURLToPath(nearby("../../../tests/fixtures/v2-listed.hst")));
  await says("Distance 9.");
  assert.deepEqual(await moves(), ["start", "walk", "계단"]);
  assert.deepEqual(problems, []);
});
