// Uses the page for puzzles of numbers and for graphs. map.js does so for maps.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { classic } from "../dist/hideseek.js";
import { SCREENS, checkReadable, fixture, folder, generate, generateGraph, visit } from "./browser.js";

const wide = generate("wide.hst", "--moves +1,-1,*2 --max 4000000000");

test("it explains the classic puzzle, and works by keyboard", async (context) => {
  await checkReadable(context, "5-17", (page) => page.says("#answer", "From 5 to 17 takes 4 moves."));
  const page = await visit(context, "#preset=classic", { screen: "desktop" });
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
  assert.ok(await page.isInView("#table-message"));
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
    ["10⁵", "The target “10⁵” is not a whole number."],
    ["①", "is not a whole number"],
    ["100\u202f000", "has a space"],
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
  await page.ask(3, 17);
  await page.says("#pair-message", "The start 3 is outside this table. It must be from 5 to 9.");
  assert.equal(await page.inputValue("#start"), "3");
  await page.click("#example");
  await page.says("#answer", "From 5 to 40 costs");
});

test("the address holds the puzzle and the pair, for a link, a reload and Back", async (context) => {
  const page = await visit(context, "#preset=two-buttons&n=4&k=6");
  await page.says("#answer", "From 4 to 6 takes 2 moves.");
  assert.equal(await page.locator("#puzzle option").count(), 5);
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
  await page.selectOption("#puzzle", "classic (Baekjoon 1697)");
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

test("a file that is opened gets a pair that it holds, unless a link has brought another", async (context) => {
  const page = await visit(context, "#n=70000&k=17");
  for (const name of ["v2-dense-starts", "v3-labels", "v3-gaps-targets", "v4-ids", "v4-map", "v2-listed"]) {
    await page.open(fixture(name));
    await page.says("#count", "There ");
    assert.equal(await page.locator("[aria-invalid], .message:not(:empty)").count(), 0, name);
  }
  await page.ask(70_000, 3);
  await page.reload();
  await page.open(fixture("v2-listed"));
  await page.says("#pair-message", "The start 70000 is outside this table.");
});

test("there is a sign while a file is opened, and while routes are counted", async (context) => {
  const page = await visit(context);
  await page.says("#count", "There ");
  // Each request to a worker now waits until the test lets it go.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      if (!["describe", "count"].includes(request.job)) return post.call(this, request);
      globalThis.release = () => post.call(this, request);
    };
  });
  await page.setInputFiles("#file", wide);
  for (const [sign, words] of [["#opening", "Opening “wide.hst”…"], ["#working", "Counting…"]]) {
    await page.says(sign, words);
    assert.ok(await page.isInView(sign));
    await page.waitForFunction(() => globalThis.release);
    await page.evaluate(() => [globalThis.release(), delete globalThis.release]);
  }
  await page.says("#count", "There are 2");
  assert.equal(await page.locator("#signs p:visible").count(), 0);
});

test("the labels that are suggested are allowed, and the exact match is first", async (context) => {
  const others = Array.from({ length: 60 }, (_, index) => `Park ${index}`);
  const rows = ["Car park", ...others, "PARK", "Park"].map((label) => `Home,${label},1,`);
  const page = await visit(context);
  const suggested = async (box, typed) => {
    await page.fill(box, typed);
    return page.locator("#suggestions option").allTextContents();
  };
  await page.open(generateGraph("parks.hst", rows, "--labels --starts Home"));
  assert.deepEqual(await suggested("#target", "Park"), ["Park", "PARK", ...others.slice(0, 48)]);
  assert.deepEqual(await suggested("#start", "Park"), []);
  assert.deepEqual(await suggested("#start", ""), ["Home"]);
});

test("a label with markup stays text, and a move without a name shows its place once", async (context) => {
  const labels = ["<img src=x onerror=alert(1)>", "</script><b>Busan</b>", "a->b &amp; c"];
  const rows = [`${labels[0]},${labels[1]},1.5,`, `${labels[1]},${labels[2]},1.5,<i>ferry</i>`];
  const page = await visit(context);
  await page.open(generateGraph("markup.hst", rows, "--labels"));
  await page.ask(labels[0], labels[2]);
  await page.says("#answer", `From ${labels[0]} to ${labels[2]} costs 3.0.`);
  await page.says("#legs", "total 3.0");
  assert.deepEqual(await page.column("position"), labels);
  assert.deepEqual(await page.column("move"), ["start", "", "<i>ferry</i>"]);
  await page.fill("#start", "<");
  assert.deepEqual(await page.locator("#suggestions option").allTextContents(), labels.slice(0, 2));
  assert.equal(await page.locator("main img, main b, main i").count(), 0);
});

test("the answer is in view on each screen", async (context) => {
  for (const screen of Object.keys(SCREENS)) {
    const page = await visit(context, "#n=1&k=87381", { screen });
    await page.says("#count", "There ");
    assert.ok(await page.isInView("#answer"), screen);
    await page.ask(3, 43);
    await page.says("#answer", "From 3 to 43");
    assert.ok(await page.isInView("#answer"), screen);
  }
});
