// Times a batch beside the halving loop in plain JavaScript, on one thread and the same pairs.
import assert from "node:assert/strict";

import { classic } from "./dist/hideseek.js";
import { base64 } from "./dist/wasm.js";

const PAIRS = 1 << 22;

function halvingLoop(start, target) {
  if (start >= target) return start - target;
  let [floor, at, above] = [target, 0, 1];
  for (;;) {
    const fromFloor = at + 1 + (floor & 1);
    const fromAbove = above + 2 - (floor & 1);
    const nextAbove = Math.min(fromAbove, fromFloor + 1);
    if (floor >> 1 < Math.max(start, 1)) {
      return Math.min(at + floor - start, nextAbove + Math.abs(start - (floor >> 1) - 1));
    }
    at = Math.min(fromFloor, fromAbove + 1);
    above = nextAbove;
    floor >>= 1;
  }
}

let seed = 1697;
const uniform = () => (seed = (seed * 48_271) % 2_147_483_647) % 100_001;
const [starts, targets, plain, batch] = [0, 0, 0, 0].map(() => Uint32Array.from({ length: PAIRS }, uniform));
const rivals = [
  () => {
    for (let index = 0; index < PAIRS; index++) plain[index] = halvingLoop(starts[index], targets[index]);
  },
  () => classic().distances(starts, targets, batch),
];
const best = [Infinity, Infinity];
for (let round = 0; round < 30; round++) {
  const started = performance.now();
  rivals[round % 2]();
  best[round % 2] = Math.min(best[round % 2], ((performance.now() - started) * 1e6) / PAIRS);
}
assert.deepEqual(batch, plain);
console.log(`wasm module: ${atob(base64).length} bytes`);
console.log(`ns per pair: halving loop ${best[0].toFixed(2)}, batch ${best[1].toFixed(2)}`);
console.log(`speed against the halving loop: ${(best[0] / best[1]).toFixed(1)}`);
