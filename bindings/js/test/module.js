import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { Table, UNREACHABLE, classic, distance } from "../dist/hideseek.js";

const fixture = (name) => readFileSync(new URL(`../../../tests/fixtures/${name}.hst`, import.meta.url));

function plainSearch(start, max, moves) {
  const distances = new Uint32Array(max + 1).fill(UNREACHABLE);
  distances[start] = 0;
  const queue = [start];
  for (const x of queue) {
    for (const [y, cost] of moves(x)) {
      if (y >= 0 && y <= max && distances[x] + cost < distances[y]) {
        distances[y] = distances[x] + cost;
        queue.push(y);
      }
    }
  }
  return distances;
}

const row = (table, start, { first, last }) => {
  const targets = Uint32Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return table.distances(new Uint32Array(targets.length).fill(start), targets);
};

test("one pair", () => {
  assert.equal(distance(5, 17), 4);
  assert.deepEqual(classic().path(5, 17), [5, 4, 8, 16, 17]);
  assert.deepEqual(classic().steps(5, 10), [{ move: "*2", position: 10, cost: 1 }]);
  assert.equal(classic().count(0, 100_000), 8n);
  assert.equal(classic().path(100_000, 0).length, 100_001);
});

test("a walk of any length is one leg", () => {
  assert.deepEqual(classic().legs(5, 17), [
    { move: "-1", times: 1, position: 4, cost: 1 },
    { move: "*2", times: 2, position: 16, cost: 3 },
    { move: "+1", times: 1, position: 17, cost: 4 },
  ]);
  assert.deepEqual(classic().legs(100_000, 0), [{ move: "-1", times: 100_000, position: 0, cost: 100_000 }]);
  assert.deepEqual([classic().legs(5, 5), classic().steps(5, 5)], [[], []]);
  assert.equal(Table.fromBytes(fixture("v2-listed")).legs(9, 1), null);
  assert.deepEqual(classic().steps(5, 17).map(({ position, cost }) => [position, cost]), [[4, 1], [8, 2], [16, 3], [17, 4]]);
});

test("buffers and arrays may come from another realm", () => {
  const bytes = fixture("v2-digits");
  const foreign = runInNewContext(`new Uint8Array(${bytes.length})`);
  foreign.set(bytes);
  assert.equal(Table.fromBytes(foreign.buffer).distance(5, 17), 4);
  const [starts, targets, out] = runInNewContext("[5, 17, 0].map((value) => Uint32Array.of(value))");
  assert.equal(classic().distances(starts, targets, out)[0], 4);
});

test("rows equal a plain search, in each layout", () => {
  const doubling = (x) => [[x - 1, 1], [x + 1, 1], [2 * x, 1]];
  for (const start of [0, 1, 5, 777, 50_001, 100_000]) {
    assert.deepEqual(row(classic(), start, classic().range), plainSearch(start, 100_000, doubling));
  }
  for (const [name, moves] of [
    ["v1-doubling", doubling],
    ["v2-digits", doubling],
    ["v2-tiles", (x) => [[x + 3, 1], [x > 2 ? x - 2 : x, 2]]],
    ["v2-digits-dividing", (x) => [[x > 1 ? x - 1 : x, 700], [x % 11 ? x : x / 11, 3]]],
  ]) {
    const table = Table.fromBytes(fixture(name));
    for (let start = table.range.first; start <= table.range.last; start++) {
      const expected = plainSearch(start, table.range.last, moves).slice(table.range.first);
      assert.deepEqual(row(table, start, table.range), expected, name);
    }
  }
});

test("any array of whole numbers will do", () => {
  for (const Kind of [Array, Int32Array, Float64Array, Uint8Array]) {
    assert.deepEqual([...classic().distances(Kind.of(5, 6), Kind.of(17, 3))], [4, 3]);
  }
  assert.deepEqual([...classic().distances(BigInt64Array.of(5n), [17])], [4]);
});

test("listed moves have names, and a target may be unreachable", () => {
  const table = Table.fromBytes(fixture("v2-listed"));
  assert.deepEqual(table.steps(1, 9).map((step) => step.move), ["ferry", "2->3", "walk", "계단"]);
  assert.deepEqual([table.distance(9, 1), table.path(9, 1), table.count(9, 1)], [null, null, 0n]);
  table.close();
  assert.throws(() => table.distance(1, 9), /closed/);
});

test("bad values are named", () => {
  const many = new Uint32Array(9000);
  many[8000] = 100_001;
  for (const [call, name, message] of [
    [() => distance(5, 100_001), "RangeError", "target 100001 is outside the range 0..=100000"],
    [() => distance(2 ** 32 + 5, 17), "RangeError", /start 4294967301 is outside/],
    [() => distance("5", 17), "TypeError", 'start "5" is not a whole number'],
    [() => classic().path(5, NaN), "TypeError", /target NaN/],
    [() => classic().distances(many, many), "RangeError", /start 100001 at index 8000/],
    [() => classic().distances([5, 1.5], [1, 1]), "TypeError", /start 1.5 at index 1/],
    [() => classic().distances(Int32Array.of(-1), [1]), "RangeError", /start -1 at index 0/],
    [() => classic().distances([1], []), "RangeError", /lengths differ/],
    [() => classic().distances(5, 17), "TypeError", /starts must be an array/],
    [() => Table.fromBytes(fixture("v2-dense-starts")).distance(4, 5), "RangeError", /part, the starts 5..=9/],
    [() => Table.fromBytes(fixture("v2-tiles").subarray(0, 99)), "Error", /cut short/],
    [() => Table.fromBytes("t.hst"), "TypeError", /ArrayBuffer/],
  ]) {
    assert.throws(call, { name, message });
  }
});

test("a table with labels takes and gives only labels", () => {
  const table = Table.fromBytes(fixture("v3-labels"));
  assert.deepEqual(table.labels, ["Seoul", "Daejeon", "Busan", "제주", "New York, NY", "5822714326"]);
  assert.equal(classic().labels, null);
  assert.deepEqual(table.path(5822714326, "Daejeon"), ["5822714326", "Seoul", "Daejeon"]);
  assert.deepEqual(table.steps("Busan", "제주"), [{ move: "Busan->제주", position: "제주", cost: 300 }]);
  assert.deepEqual(table.legs("Seoul", "Daejeon"), [{ move: "KTX", times: 1, position: "Daejeon", cost: 140 }]);
  assert.equal(table.count("Seoul", "Busan"), 1n);
  const distances = table.distances(["Seoul", "Busan", 5822714326n], ["Busan", "Seoul", "Seoul"]);
  assert.deepEqual([...distances], [325, UNREACHABLE, 0]);
  assert.throws(() => table.distance(0, 1), { name: "RangeError", message: /start 0 is not a label/ });
  assert.throws(() => table.distances(Uint32Array.of(0), Uint32Array.of(1)), /start 0 at index 0 is not a label/);
  assert.throws(() => table.distance("Seoul", 2 ** 53), TypeError);
});

test("a position in a gap reaches only itself", () => {
  const table = Table.fromBytes(fixture("v3-gaps"));
  assert.deepEqual(table.path(70, 4_000_000_000), [70, 5, 1_600_000, 1_600_001, 4_000_000_000]);
  assert.deepEqual([...table.distances([70, 6, 6], [4_000_000_000, 6, 5])], [24, 0, UNREACHABLE]);
});

test("the next move leads to the target", () => {
  const visited = [];
  for (let at = classic().next(5, 17); at !== null; at = classic().next(at, 17)) visited.push(at);
  assert.deepEqual(visited, [4, 8, 16, 17]);
  const labelled = Table.fromBytes(fixture("v3-labels"));
  assert.deepEqual([labelled.next("Seoul", "제주"), labelled.next("Busan", "Seoul")], ["Daejeon", null]);
  assert.equal(Table.fromBytes(fixture("v3-gaps")).next(1_600_001, 4_000_000_000), 4_000_000_000);
  assert.throws(() => classic().next(5, -1), RangeError);
  assert.throws(() => Table.fromBytes(fixture("v2-dense-starts")).next(5, 7), /only some starts/);
  assert.throws(() => Table.fromBytes(fixture("v3-cuts-distances-only")).next(1, 2), /distances only/);
});

test("tables of cuts equal a plain search", () => {
  const text = readFileSync(new URL("../../../tests/fixtures/streets.csv", import.meta.url), "utf8");
  const oneWay = text.trim().split("\n").slice(1).map((row) => row.split(",").map(Number));
  const twoWay = [...oneWay, ...oneWay.map(([from, to, cost]) => [to, from, cost])];
  const targets = Array.from({ length: 40 }, (_, index) => index + 1);
  for (const [name, roads] of [["v3-cuts", oneWay], ["v3-cuts-distances-only", twoWay], ["v4-cuts", oneWay]]) {
    const table = Table.fromBytes(fixture(name));
    const moves = (x) => roads.filter(([from]) => from === x).map(([, to, cost]) => [to, cost]);
    for (const start of targets) {
      assert.deepEqual(table.distances(Array(40).fill(start), targets), plainSearch(start, 40, moves).subarray(1));
    }
  }
});

test("a matrix of cuts or hubs equals a plain search, for values of every width", () => {
  const folder = mkdtempSync(join(tmpdir(), "hideseek-"));
  const side = 20;
  const nodes = Array.from({ length: side * side }, (_, index) => (index * 7) % (side * side));
  const units = [1, 200, 50_000, 9_000_000];
  for (const [layout, unit] of ["cuts", "hubs"].flatMap((layout) => units.map((unit) => [layout, unit]))) {
    const steps = (x) => [x + 1, x + side, x - 1, x - side].filter((y) => y >= 0 && y < nodes.length && (x + 3 * y) % 11);
    const moves = (x) => steps(x).map((y) => [y, unit * (1 + ((x * y) % 3)) + (x % 2)]);
    const input = `from,to,cost\n${nodes.flatMap((x) => moves(x).map((move) => `${x},${move}\n`)).join("")}`;
    const file = join(folder, "t.hst");
    const flags = ["generate", "--edges", "-", "--layout", layout, "--output", file];
    execFileSync(process.env.HIDESEEK ?? "hideseek", flags, { input, stdio: "pipe" });
    const table = Table.fromBytes(readFileSync(file));
    const rows = nodes.map((start) => plainSearch(start, nodes.length - 1, moves));
    const expected = Uint32Array.from(rows.flatMap((found) => nodes.map((target) => found[target])));
    assert.deepEqual(table.matrix(nodes, nodes), expected);
    assert.deepEqual(table.matrix(nodes.slice(0, 2), nodes), expected.slice(0, 2 * nodes.length));
    assert.deepEqual(row(table, nodes[9], table.range), rows[9]);
  }
  rmSync(folder, { recursive: true });
});

test("a matrix has any size, and takes the table's own nodes", () => {
  const starts = Uint32Array.from({ length: 600 }, (_, index) => 3 * index);
  const span = { first: 0, last: 4999 };
  const matrix = classic().matrix(starts, Array.from({ length: 5000 }, (_, index) => index));
  for (const index of [0, 511, 512, 599]) {
    assert.deepEqual(matrix.subarray(5000 * index, 5000 * (index + 1)), row(classic(), starts[index], span));
  }
  assert.equal(classic().matrix([5], []).length, 0);
  assert.deepEqual([...Table.fromBytes(fixture("v4-map")).matrix([[1, 1]], [[0, 0], [2, 0]])], [1414, UNREACHABLE]);
  const byIds = Table.fromBytes(fixture("v4-ids")).matrix([-7, 5822714326, 2n ** 63n - 1n], [12]);
  assert.deepEqual(byIds, Float64Array.of(140.2, 140.7, Infinity));
  assert.throws(() => classic().matrix([], [1, -1]), { name: "RangeError", message: /target -1 at index 1/ });
  assert.throws(() => classic().matrix([1], [1], new Uint32Array(2)), /out has length 2/);
  const many = new Uint32Array(1e6);
  assert.throws(() => classic().matrix(many, many), { name: "RangeError", message: /4000000 MB/ });
});

test("a map takes cells, and gives a route in them", () => {
  const table = Table.fromBytes(fixture("v4-map"));
  assert.deepEqual([table.width, table.height, table.decimals, classic().width], [40, 26, 0, null]);
  assert.equal(table.distance([1, 1], [0, 0]), 1414);
  assert.deepEqual(table.path([0, 0], 80), [[0, 0], [0, 1], [0, 2]]);
  assert.deepEqual(table.path(0, 80), [0, 40, 80]);
  assert.deepEqual(table.next([0, 0], [0, 2]), [0, 1]);
  assert.deepEqual(table.legs([0, 0], [0, 1]), [{ move: "S", times: 1, position: [0, 1], cost: 1000 }]);
  assert.deepEqual(table.distances([[0, 0], [0, 0]], [[1, 0], [2, 0]]), Uint32Array.of(1000, UNREACHABLE));
  assert.throws(() => table.distance([40, 0], 0), { name: "RangeError", message: /\[40, 0\].*40 wide and 26 high/ });
  assert.throws(() => table.distance([0.5, 0], 0), TypeError);
  assert.throws(() => classic().distance([1, 0], 0), TypeError);
});

test("ids keep every digit, and distances have their decimals", () => {
  const table = Table.fromBytes(fixture("v4-ids"));
  const highest = 2n ** 63n - 1n;
  assert.deepEqual(table.ids, [-(2n ** 63n), -7n, 12n, 5822714326n, highest]);
  assert.equal(table.distance(-7, 5822714326), 350.8);
  assert.deepEqual(table.path(12, String(highest)), [12n, 5822714326n, highest]);
  assert.deepEqual(table.steps(-7, highest).map(({ cost }) => cost), [140.2, 350.8, 353.8]);
  const found = table.distances(BigInt64Array.of(-7n, highest), Uint32Array.of(12, 12));
  assert.deepEqual(found, Float64Array.of(140.2, Infinity));
  assert.throws(() => table.distances([12], [12], new Uint32Array(1)), /Float64Array/);
  assert.throws(() => table.distance(2 ** 63, 12), TypeError);
  assert.throws(() => table.distance(1, 12), { name: "RangeError", message: "start 1 is not an id of the table" });
});
