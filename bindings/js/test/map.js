// Uses the page for maps, with a mouse, fingers and keys, and compares what it draws with the command.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { SCREENS, checkReadable, command, fixture, folder, generate, visit } from "./browser.js";

const LEVEL = [
  "....#.......~~..",
  "....#.:::...~~..",
  "....#.:::.#.~~..",
  "..........#.....",
  "###.#######.####",
  "....#..~~...#..#",
  ".::.#..~~...####",
  ".::....~~.......",
];
const TERRAIN = "--terrain :=2.5 --terrain ~=4";
/** It and its neighbour are walled in. */
const CLOSED_ROOM = [13, 5];

function generateMap(name, rows, flags) {
  writeFileSync(join(folder, "map.txt"), rows.join("\n"));
  return generate(name, `--grid map.txt ${flags}`);
}

const level = generateMap("level.hst", LEVEL, `${TERRAIN} --diagonals --decimals 3`);
// Streets cross at every 20th cell, and the blocks between them are walls.
const street = ".".repeat(500);
const blocks = `${"#".repeat(10)}.${"#".repeat(9)}`.repeat(25);
const large = generateMap("large.hst", Array.from({ length: 500 }, (_, y) => (y % 20 === 10 ? street : blocks)), "");

/** A page with a map open, and ways to point at its cells as that screen's owner would. */
async function visitMap(context, table, options = {}) {
  const page = await visit(context, "", options);
  await page.open(table);
  await page.waitForSelector("#working:empty", { state: "attached" });
  const { hasTouch } = SCREENS[options.screen ?? "upright"];
  const session = await page.context().newCDPSession(page);
  const touch = (type, points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  // This is where the browser itself puts those coordinates of the route.
  const pointOf = ([x, y]) =>
    page.locator("#route-line").evaluate((line, cell) => {
      const { x, y } = new DOMPoint(cell.x, cell.y).matrixTransform(line.getScreenCTM());
      return { x, y };
    }, { x, y });
  const moveTo = (point) => (hasTouch ? touch("touchMove", [point]) : page.mouse.move(point.x, point.y));
  return Object.assign(page, {
    touch,
    pointOf,
    async hold(cell) {
      await page.locator("#frame").scrollIntoViewIfNeeded();
      const point = await pointOf(cell);
      if (hasTouch) return touch("touchStart", [point]);
      await page.mouse.move(point.x, point.y);
      await page.mouse.down();
    },
    slide: async (cell) => moveTo(await pointOf(cell)),
    release: () => (hasTouch ? touch("touchEnd", []) : page.mouse.up()),
    async tapCell(cell) {
      await page.hold(cell);
      await page.release();
    },
    cellSize: async () => (await pointOf([1, 0])).x - (await pointOf([0, 0])).x,
  });
}

/** Waits for the command's distance, and then wants its route, with a marker at each end. */
async function checkAgainstCommand(page, table, start, target) {
  const [distance, route] = command(`path ${start} ${target} --table ${table}`).trim().split("\n");
  await page.says("#answer", `From ${start} to ${target} costs ${distance}`);
  assert.equal(await page.getAttribute("#route-line", "points"), route);
  for (const [end, cell] of Object.entries({ start, target })) {
    const box = await page.locator(`#${end}-marker`).evaluate((marker) => marker.getBoundingClientRect());
    const { x, y } = await page.pointOf(cell);
    assert.ok(Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 1, `the ${end} is off its cell`);
  }
}

/** For each cell, how light the middle of it is painted, and what share of that has a pattern's ink. */
async function paintedCells(page, rows) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return page.evaluate((rows) => {
    const ground = document.querySelector("#ground");
    const box = ground.getBoundingClientRect();
    const toScreen = document.querySelector("#route-line").getScreenCTM();
    const density = ground.width / box.width;
    const linear = (channel) => (channel / 255) ** 2.2;
    const light = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
    return rows.flatMap((row, y) => [...row].map((mark, x) => {
      const at = new DOMPoint(x, y).matrixTransform(toScreen);
      const square = [at.x - box.x - 4, at.y - box.y - 4, 8, 8].map((length) => length * density);
      const { data } = ground.getContext("2d").getImageData(...square);
      const lights = Array.from({ length: data.length / 4 }, (_, pixel) => light(data.subarray(4 * pixel)));
      const lightest = Math.max(...lights);
      return { cell: [x, y], mark, lightest, inked: lights.filter((found) => found < lightest).length / lights.length };
    }));
  }, rows);
}

for (const screen of Object.keys(SCREENS)) {
  test(`${screen}: the route follows typing, taps and drags, and is the command's`, async (context) => {
    const page = await visitMap(context, level, { screen });
    await page.ask("0,0", "(15, 0)");
    await checkAgainstCommand(page, level, [0, 0], [15, 0]);
    assert.ok((await page.isInView("#answer")) && (await page.isInView("#frame")));

    await page.tapCell([1, 7]);
    await checkAgainstCommand(page, level, [1, 7], [15, 0]);
    await page.tapCell([7, 1]);
    await checkAgainstCommand(page, level, [1, 7], [7, 1]);

    for (const [end, way] of Object.entries({ target: [[7, 1], [11, 3], [15, 7]], start: [[1, 7], [6, 5], [2, 2]] })) {
      await page.says("#count", "There ");
      const entries = await page.evaluate(() => history.length);
      await page.hold(way[0]);
      for (const cell of way.slice(1)) {
        await page.slide(cell);
        await checkAgainstCommand(page, level, end === "start" ? cell : [1, 7], end === "start" ? [15, 7] : cell);
      }
      await page.slide([4, 4]);
      await page.release();
      await page.says("#count", "There ");
      assert.equal(await page.evaluate(() => history.length), entries + 1);
    }
    await checkAgainstCommand(page, level, [2, 2], [15, 7]);
    assert.deepEqual([await page.inputValue("#start"), await page.inputValue("#target")], ["2,2", "15,7"]);
    await page.goBack();
    await checkAgainstCommand(page, level, [1, 7], [15, 7]);
  });

  test(`${screen}: any cell of a map of 500 by 500 can be reached by zooming`, async (context) => {
    const page = await visitMap(context, large, { screen });
    await page.ask("490,490", "10,0");
    await checkAgainstCommand(page, large, [490, 490], [10, 0]);
    await page.locator("#frame").scrollIntoViewIfNeeded();
    const fitted = await page.cellSize();
    while ((await page.cellSize()) < 20) {
      const { x, y } = await page.pointOf([250, 210]);
      const fingers = (apart) => [{ x: x - apart, y }, { x: x + apart, y }];
      if (screen === "desktop") {
        await page.mouse.move(x, y);
        await page.mouse.wheel(0, -400);
      } else {
        await page.touch("touchStart", fingers(20));
        for (const apart of [35, 50]) await page.touch("touchMove", fingers(apart));
        await page.touch("touchEnd", []);
      }
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    const before = await page.pointOf([250, 210]);
    await page.hold([250, 210]);
    await page.slide([252, 210]);
    await page.release();
    assert.ok(Math.abs((await page.pointOf([248, 210])).x - before.x) < 1, "the map has not followed the pan");
    await page.tapCell([249, 210]);
    await checkAgainstCommand(page, large, [249, 210], [10, 0]);
    await page.click("#show-all");
    assert.ok(Math.abs((await page.cellSize()) - fitted) < 0.001);
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`${colorScheme}: walls, terrain and distance can each be seen, as the legend says`, async (context) => {
    const page = await visitMap(context, level, { screen: "desktop", colorScheme });
    await page.ask("5,7", "0,0");
    await checkAgainstCommand(page, level, [5, 7], [0, 0]);
    const cells = await paintedCells(page, LEVEL);
    const wall = cells.find(({ mark }) => mark === "#");
    for (const { cell, mark, lightest, inked } of cells) {
      const contrast = (lightest + 0.05) / (wall.lightest + 0.05);
      assert.ok(mark === "#" ? contrast === 1 : contrast >= 3, `${cell} has a contrast of ${contrast}`);
      assert.equal(inked, { ":": 1 / 8, "~": 1 / 4 }[mark] ?? 0, `the pattern of ${cell}`);
    }

    const open = cells.filter(({ mark }) => mark !== "#");
    writeFileSync(join(folder, "pairs.txt"), open.map(({ cell }) => `5,7 ${cell}`).join("\n"));
    const distances = command(`query --input pairs.txt --table ${level}`).trim().split("\n");
    const measured = open.map((cell, index) => ({ ...cell, distance: distances[index] }));
    const reached = measured.filter(({ distance }) => distance >= 0);
    reached.sort((one, other) => one.distance - other.distance);
    assert.ok(reached.every(({ lightest }, index) => index === 0 || lightest <= reached[index - 1].lightest));
    assert.ok(new Set(reached.map(({ lightest }) => lightest)).size > 15);
    assert.equal(await page.textContent("#farthest"), reached.at(-1).distance);
    const keys = await page.locator("#keys li").allTextContents();
    assert.deepEqual(keys, ["wall", "no route", "costs 1", "costs 2.5", "costs 4"]);
  });
}

test("a newcomer sees the map that is built in", async (context) => {
  await checkReadable(context, "garden", (page) => page.says("#answer", "From 1,1 to 40,24 costs"), "");
});

test("it all works from a keyboard", async (context) => {
  const page = await visitMap(context, level, { screen: "desktop" });
  await page.focus("#start");
  for (const keys of ["Control+a", "3", "Space", "0", "Tab", "1", "5", "Enter"]) await page.keyboard.press(keys);
  await checkAgainstCommand(page, level, [3, 0], [15, 0]);
  while (!(await page.locator("#start-marker:focus").count())) await page.keyboard.press("Tab");
  // The first step jumps over a wall, and the second would leave the map.
  for (const key of ["ArrowRight", "ArrowUp", "Tab", "ArrowDown"]) await page.keyboard.press(key);
  await checkAgainstCommand(page, level, [5, 0], [15, 1]);
  await page.waitForURL(/n=5%2C0&k=15%2C1/);

  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Shift+Tab");
  const fitted = await page.cellSize();
  await page.keyboard.press("+");
  assert.ok((await page.cellSize()) > fitted);
  const before = await page.pointOf([0, 0]);
  await page.keyboard.press("ArrowRight");
  assert.ok((await page.pointOf([0, 0])).x < before.x);
});

test("a wall is called a wall, and what is no cell is named", async (context) => {
  const page = await visitMap(context, level);
  await page.ask("0,0", "1,0");
  await page.says("#count", "There ");
  await page.tapCell([4, 1]);
  await page.says("#map-message", "4,1 is a wall.");
  await checkAgainstCommand(page, level, [0, 0], [1, 0]);
  for (const [typed, message] of [
    ["4,1", "4,1 is a wall. Choose an open cell for the target."],
    ["4", "4,0 is a wall."],
    ["16,0", "The target 16,0 is outside the map, which runs from 0,0 to 15,7."],
    ["-1,2", "is outside the map"],
    ["128", "The target “128” is not a cell of this map."],
    ["1.5", "is not a cell"],
    ["1,2,3", "is not a cell"],
    ["", "Type a cell for the target"],
  ]) {
    await page.ask("0,0", typed);
    await page.says("#pair-message", message);
    assert.equal(await page.getAttribute("#route-line", "points"), "");
  }
  await page.ask("０，０", CLOSED_ROOM);
  await page.says("#answer", "There is no route from 0,0 to 13,5.");
});

test("a run of steps is one row, also by position, and a scale is explained", async (context) => {
  const rows = [".".repeat(32), ".".padEnd(32, "#"), "..:".padEnd(32, "#")];
  const table = generateMap("corridor.hst", rows, "--terrain :=2 --diagonals");
  await checkReadable(context, "corridor", async (page) => {
    await page.open(table);
    await page.ask(31, 66);
    await page.says("#answer", "From 31,0 to 2,2 costs 36000, or about 36 before scaling.");
    await page.says("#rules", "multiplied by 1000");
    await page.says("#legs", "total 36000");
    assert.deepEqual(await page.column("move"), ["start", "W, 31 times", "S, twice", "E, twice"]);
    assert.deepEqual(await page.column("position"), ["31,0", "0,0", "0,2", "2,2"]);
  });
});

test("parts, a table without moves and a map of many costs are drawn too", async (context) => {
  const targets = generateMap("targets.hst", LEVEL, `${TERRAIN} --targets 15,7`);
  const page = await visitMap(context, targets);
  await page.says("#scale", "To the target: 0");
  await page.says("#rules", "This table holds only the target 15,7.");
  await page.tapCell([7, 1]);
  await checkAgainstCommand(page, targets, [7, 1], [15, 7]);
  await page.tapCell([2, 2]);
  await page.says("#map-message", "The target 2,2 is outside this table. It must be 15,7.");

  const starts = generateMap("starts.hst", LEVEL, `${TERRAIN} --starts 7,1`);
  await page.open(starts);
  await page.says("#scale", "From the start: 0");
  await checkAgainstCommand(page, starts, [7, 1], [15, 7]);

  await page.open(generateMap("bare.hst", LEVEL, `${TERRAIN} --distances-only`));
  await page.says("#count", "No route can be shown: the table holds distances only");
  await page.says("#scale", "From the start: 0");

  const marks = [..."abcdefghij"];
  const costs = marks.map((mark, index) => `--terrain ${mark}=${index + 1}`);
  await page.open(generateMap("many.hst", [`aa${marks.join("")}`], costs.join(" ")));
  await page.says("#keys", "costs 1 to 2costs 3 to 4costs 5 to 6costs 7 to 8costs 9 to 10");

  await page.open(fixture("v3-labels"));
  await page.says("#rules", "named places");
  assert.ok(await page.locator("#map").isHidden());
});
