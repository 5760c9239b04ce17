// Uses the page as a person would, from the disk and offline. It needs Chromium and the hideseek
// command, on the PATH or in CHROMIUM and HIDESEEK. SCREENSHOTS names a folder to keep pictures in.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { classic } from "../dist/hideseek.js";

const PAGE = new URL("../dist/index.html", import.meta.url).href;
const fixture = (name) => fileURLToPath(new URL(`../../../tests/fixtures/${name}.hst`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "hideseek-page-"));
let browser;
let wide;

function generate(name, flags) {
  const words = ["generate", "--output", name, ...flags.split(" ")];
  execFileSync(process.env.HIDESEEK ?? "hideseek", words, { cwd: folder, stdio: "pipe" });
  return join(folder, name);
}

function generateGraph(name, rows, flags = "") {
  writeFileSync(join(folder, "edges.csv"), ["from,to,cost,name", ...rows].join("\n"));
  return generate(name, `--edges edges.csv ${flags}`.trim());
}

before(async () => {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  wide = generate("wide.hst", "--moves +1,-1,*2 --max 4000000000");
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

// The page puts invisible marks of direction around labels.
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");

async function visit(context, hash = "", { width = 320, colorScheme = "light" } = {}) {
  const page = await browser.newPage({ viewport: { width, height: 720 }, offline: true, colorScheme });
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
    return element.checkVisibility() && element.textContent.replace(/[\u2068\u2069]/g, "").includes(wanted);
  };
  return Object.assign(page, {
    says: (selector, wanted) => page.waitForFunction(isShown, [selector, wanted]),
    column: async (name) => (await page.locator(`#legs .${name}`).allTextContents()).map(plain),
    async open(path) {
      await page.setInputFiles("#file", path);
      await page.waitForFunction(() => location.hash.startsWith("#file="));
    },
    async ask(start, target) {
      await page.fill("#start", String(start));
      await page.fill("#target", String(target));
      await page.press("#target", "Enter");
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
  for (const cell of document.querySelectorAll("#answer, #count, #caption, #legs span")) {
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

/** `prepare` brings up a route, which must be readable on a phone and a projector, light and dark. */
async function checkReadable(context, name, prepare) {
  for (const width of [320, 1280]) {
    for (const colorScheme of ["light", "dark"]) {
      const page = await visit(context, "", { width, colorScheme });
      await prepare(page);
      await page.says("#count", "There ");
      assert.deepEqual(await page.evaluate(findUnreadable), []);
      const pictures = process.env.SCREENSHOTS;
      if (pictures) await page.screenshot({ path: join(pictures, `${name}-${width}-${colorScheme}.png`), fullPage: true });
    }
  }
}

test("it opens on the classic puzzle, explains it, and works by keyboard", async (context) => {
  await checkReadable(context, "5-17", (page) => page.says("#answer", "From 5 to 17 takes 4 moves."));
  const page = await visit(context);
  await page.says("#count", "There are 2 shortest routes.");
  await page.says("#rules", "you may add 1, subtract 1, or double. Every number on the way must be from 0 to 100000.");
  assert.deepEqual(await page.column("move"), ["start", "subtract 1", "double, twice (through\u00a08)", "add 1"]);
  assert.deepEqual(await page.column("position"), ["5", "4", "16", "17"]);
  for (const text of ["", "", "3", "43"]) {
    await page.keyboard.press("Tab");
    await page.keyboard.type(text);
  }
  await page.keyboard.press("Enter");
  await page.says("#answer", "From 3 to 43 takes 6 moves.");
});

test("a walk of 16000000 steps is one leg", async (context) => {
  const page = await visit(context);
  await page.open(wide);
  await page.ask(16_000_000, 0);
  await page.says("#legs", "subtract 1, 16000000 times");
  assert.deepEqual(await page.column("position"), ["16000000", "0"]);
});

test("a pair of ten digits gets its route and its count, with every number whole", async (context) => {
  await checkReadable(context, "ten-digits", async (page) => {
    await page.open(wide);
    await page.ask(1_000_000_000, 3_000_000_000);
    await page.says("#answer", "From 1000000000 to 3000000000 takes 250000002 moves.");
    await page.says("#count", "There is only one shortest route.");
    assert.deepEqual(await page.column("position"), ["1000000000", "750000000", "3000000000"]);
  });
});

test("a file that was generated again under its name gives the new answers", async (context) => {
  const page = await visit(context);
  await page.open(generate("mine.hst", "--moves +1 --max 100"));
  await page.says("#answer", "takes 12 moves");
  // A browser reports no change for the file that its picker already holds.
  assert.equal(await page.inputValue("#file"), "");
  await page.open(generate("mine.hst", "--moves +4:5,*3+2:99,/2:0 --max 100"));
  await page.says("#answer", "From 5 to 17 costs 15.");
  await page.says("#rules", "add 4 at a cost of 5, multiply by 3 and add 2 at a cost of 99, or divide by 2 for free.");
});

test("a long walk says how long it is, and no line crosses a number", async (context) => {
  await checkReadable(context, "15964-89498", async (page) => {
    await page.ask(15_964, 89_498);
    await page.says("#legs", "subtract 1, 4777 times");
  });
});

test("from 0 to 100000, every leg can be read and the line is not flat", async (context) => {
  await checkReadable(context, "0-100000", async (page) => {
    await page.ask(0, 100_000);
    await page.says("#answer", "From 0 to 100000 takes 22 moves.");
    await page.says("#legs", "total 22");
    const positions = (await page.column("position")).map(Number);
    assert.deepEqual(positions, [0, ...classic().legs(0, 100_000).map((leg) => leg.position)]);
    const across = await page.locator("#legs circle").evaluateAll((dots) => dots.map((dot) => dot.getAttribute("cx")));
    assert.ok(across.filter((share) => parseFloat(share) < 10).length < across.length / 5);
  });
});

test("long names are whole, and stay text", async (context) => {
  const names = ["take_the_night_ferry_from_the_old_harbour_to_the_far_north_pier", "<b>*2</b> and </script>", "*2"];
  const rows = names.map((name, index) => `${4_000_000_000 + index},${4_000_000_001 + index},1000000000,${name}`);
  const table = generateGraph("names.hst", rows);
  await checkReadable(context, "names", async (page) => {
    await page.open(table);
    await page.ask(4_000_000_000, 4_000_000_003);
    await page.says("#legs", "total 3000000000");
    assert.deepEqual(await page.column("move"), ["start", ...names]);
  });
});

test("a damaged file gets a message in view, and the old table stays", async (context) => {
  const page = await visit(context, "#n=1&k=87381");
  await page.says("#count", "There ");
  await page.locator("#caption").scrollIntoViewIfNeeded();
  const bytes = readFileSync(fixture("v2-digits"));
  bytes[600] ^= 1;
  writeFileSync(join(folder, "damaged.hst"), bytes);
  await page.setInputFiles("#file", join(folder, "damaged.hst"));
  await page.says("#table-message", "“damaged.hst” was not opened");
  const box = await page.locator("#table-message").boundingBox();
  assert.ok(box.y >= 0 && box.y + box.height <= 720);
  assert.equal(await page.inputValue("#file"), "");
  assert.match(await page.inputValue("#puzzle"), /^classic/);
  await page.says("#answer", "From 1 to 87381");
});

test("what was typed wrongly is named", async (context) => {
  const page = await visit(context);
  for (const [typed, message] of [
    ["100,000", "The target “100,000” has a comma."],
    ["", "Type a number for the target."],
    ["100 000", "has a space"],
    ["1.5", "has a point"],
    ["43x", "The target “43x” is not a whole number."],
    ["-1", "The target -1 is outside this table. It must be from 0 to 100000."],
    ["9".repeat(400), "is outside this table"],
  ]) {
    await page.ask(5, typed);
    await page.says("#pair-message", message);
    assert.ok(await page.locator("#result").isHidden());
  }
  await page.ask(" +5", "１７ ");
  await page.says("#answer", "From 5 to 17 takes");
});

test("a part says which starts it holds, and leaves what was typed", async (context) => {
  const page = await visit(context, "#n=3&k=17");
  await page.open(fixture("v2-dense-starts"));
  await page.says("#rules", "This table holds only the starts 5 to 9.");
  await page.says("#pair-message", "The start 3 is outside this table. It must be from 5 to 9.");
  assert.equal(await page.inputValue("#start"), "3");
  await page.click("#example");
  await page.says("#answer", "From 5 to 40 costs");
});

test("the address holds the puzzle and the pair, for a link, a reload and Back", async (context) => {
  const page = await visit(context, "#preset=two-buttons&n=4&k=6");
  await page.says("#answer", "From 4 to 6 takes 2 moves.");
  assert.equal(await page.locator("#puzzle option").count(), 4);
  await page.selectOption("#puzzle", "free-teleport (Baekjoon 13549)");
  await page.says("#answer", "From 4 to 6 costs 1.");
  await page.ask(5, 17);
  await page.reload();
  await page.says("#answer", "From 5 to 17 costs 2.");
  await page.goBack();
  await page.says("#answer", "From 4 to 6 costs 1.");
  await page.goBack();
  await page.says("#answer", "From 4 to 6 takes 2 moves.");
  await page.evaluate(() => (location.hash = "#preset=nothing"));
  await page.says("#table-message", "no puzzle called “nothing”");
});

test("there is a way back from a file, and a link to a file asks for it", async (context) => {
  const page = await visit(context, "#n=3&k=9");
  await page.open(fixture("v2-listed"));
  await page.says("#legs", "계단");
  await page.selectOption("#puzzle", { index: 0 });
  await page.says("#answer", "From 3 to 9 takes 3 moves.");
  await page.goBack();
  await page.says("#answer", "From 3 to 9 costs 9.");
  await page.reload();
  await page.says("#table-message", "This address is for the file “v2-listed.hst”.");
  assert.ok(await page.locator("#result").isHidden());
  await page.open(fixture("v2-listed"));
  await page.says("#answer", "From 3 to 9 costs 9.");
});

test("a labelled table works with its labels", async (context) => {
  await checkReadable(context, "labels", async (page) => {
    await page.open(fixture("v3-labels"));
    await page.says("#pair-message", "The start “5” is not a place in this table.");
    await page.ask("New York, NY", "제주".normalize("NFD"));
    await page.says("#answer", "From New York, NY to 제주 costs 11625.");
    await page.says("#legs", "total 11625");
    assert.deepEqual(await page.column("position"), ["New York, NY", "Seoul", "Daejeon", "Busan", "제주"]);
  });
  const page = await visit(context);
  await page.open(fixture("v3-labels"));
  await page.ask("seoul", "Busan");
  await page.says("#pair-message", "Did you mean “Seoul”?");
  assert.deepEqual(await page.locator("#suggestions option").allTextContents(), []);
  await page.fill("#start", "dae");
  assert.deepEqual(await page.locator("#suggestions option").allTextContents(), ["Daejeon"]);
  await page.ask("Busan", "5822714326");
  await page.says("#answer", "There is no route from Busan to 5822714326.");
});

test("a route of many legs comes in pieces, and a table without moves says so", async (context) => {
  const page = await visit(context, "#n=0&k=450");
  await page.open(generateGraph("line.hst", Array.from({ length: 450 }, (_, node) => `${node},${node + 1},1,go`)));
  for (const left of [250, 50]) {
    await page.says("#more", `${left} rows left`);
    await page.click("#more");
  }
  await page.says("#legs", "total 450");
  assert.deepEqual(await page.column("position"), Array.from({ length: 451 }, (_, node) => String(node)));
  await page.open(fixture("v3-cuts-distances-only"));
  await page.click("#example");
  await page.says("#count", "No route can be shown: the table holds distances only");
});

test("a slow count holds up neither the route nor the next question", async (context) => {
  const page = await visit(context, "#n=5&k=3000000000");
  await page.open(generate("free.hst", "--moves +1:0,-1,*2:0 --max 4000000000"));
  await page.says("#legs", "3000000000");
  await page.ask(9, 2);
  await page.says("#answer", "From 9 to 2 costs 7.");
  await page.says("#count", "There is only one shortest route.");
});

test("a table with ids and decimals shows both exactly", async (context) => {
  const page = await visit(context);
  await page.open(fixture("v4-ids"));
  await page.ask("-7", "9223372036854775807");
  await page.says("#answer", "From -7 to 9223372036854775807 costs 353.8.");
  await page.says("#legs", "total 353.8");
  assert.deepEqual(await page.column("position"), ["-7", "12", "5822714326", "9223372036854775807"]);
});
