// Every name of the JavaScript package. FIXTURES is the path of tests/fixtures.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { env } from "node:process";
import { test } from "node:test";

import { Table, UNREACHABLE, classic, distance } from "hideseek";

const fixture = (name) => readFileSync(`${env.FIXTURES}/${name}.hst`);

test("the classic table", () => {
  const table = classic();
  assert.ok(table instanceof Table && table === Table.classic);
  assert.equal(distance(5, 17), 4);
  assert.equal(table.rules, "+1,-1,*2 on 0..=100000");
  assert.deepEqual(table.range, { first: 0, last: 100_000 });
  assert.deepEqual(table.path(5, 17), [5, 4, 8, 16, 17]);
  assert.deepEqual(table.steps(5, 11), [
    { move: "*2", position: 10, cost: 1 },
    { move: "+1", position: 11, cost: 2 },
  ]);
  assert.equal(table.count(0, 100_000), 8n);
  table.close();
  assert.equal(table.distance(5, 17), 4);
});

test("batches", () => {
  assert.deepEqual(classic().distances([5, 6], BigInt64Array.of(17n, 3n)), Uint32Array.of(4, 3));
  const out = new Uint32Array(1);
  assert.equal(classic().distances(Uint32Array.of(5), Uint32Array.of(17), out), out);
  assert.equal(out[0], 4);
});

test("a table from bytes", () => {
  const table = Table.fromBytes(Uint8Array.from(fixture("v2-listed")).buffer);
  assert.equal(table.rules, "8 listed moves on 1..=9");
  assert.deepEqual(table.steps(1, 3).map((step) => step.move), ["ferry", "2->3"]);
  for (const question of ["distance", "path", "steps"]) assert.equal(table[question](9, 1), null);
  assert.equal(table.count(9, 1), 0n);
  assert.deepEqual([...table.distances([9], [1])], [UNREACHABLE]);
  assert.equal(UNREACHABLE, 0xffff_ffff);
  table.close();
  assert.throws(() => table.distance(1, 9), Error);
});

test("a part", () => {
  const table = Table.fromBytes(fixture("v2-dense-starts"));
  assert.deepEqual(table.starts, { first: 5, last: 9 });
  assert.deepEqual(table.targets, { first: 1, last: 40 });
  assert.throws(() => table.distance(4, 5), RangeError);
});

test("the kinds of error", () => {
  assert.throws(() => distance(5, 100_001), RangeError);
  assert.throws(() => distance(5, 1.5), TypeError);
  assert.throws(() => classic().distances([1], []), RangeError);
  assert.throws(() => Table.fromBytes("table.hst"), TypeError);
  assert.throws(() => Table.fromBytes(fixture("v2-tiles").subarray(0, 99)), Error);
});

test("next moves and legs", () => {
  assert.deepEqual([classic().next(5, 11), classic().next(5, 5)], [10, null]);
  assert.deepEqual(classic().legs(900, 0), [{ move: "-1", times: 900, position: 0, cost: 900 }]);
});

test("labels", () => {
  const table = Table.fromBytes(fixture("v3-labels"));
  assert.deepEqual([table.labels[0], classic().labels], ["Seoul", null]);
  assert.deepEqual(table.path("Seoul", "Busan"), ["Seoul", "Daejeon", "Busan"]);
  assert.equal(table.next(5822714326, "Busan"), "Seoul");
  assert.deepEqual([...table.distances(["Seoul"], ["Busan"])], [325]);
  assert.throws(() => table.distance("Seoul", "Paris"), RangeError);
});
