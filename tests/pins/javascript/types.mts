// Every type of the JavaScript package. This file has only to compile.
import { Table, UNREACHABLE, classic, distance } from "hideseek";
import type { Ends, Leg, Positions, Span, Step } from "hideseek";

const table: Table = Table.fromBytes(new ArrayBuffer(0));
const positions: Positions[] = [[5], new Int32Array(1), new BigInt64Array(1)];

export const tables: Table[] = [classic(), Table.classic, Table.fromBytes(new Uint8Array(0))];
export const numbers: number[] = [UNREACHABLE, distance(5, 17), table.range.first, table.range.last];
export const rules: string = table.rules;
export const spans: Span[] = [table.range, table.starts, table.targets];
export const one: number | null = table.distance(5, 17);
export const many: Uint32Array = table.distances(positions[0], positions[1], new Uint32Array(1));
export const path: number[] | null = table.path(5, 17);
export const steps: Step[] | null = table.steps(5, 17);
export const step: Step = { move: "*2", position: 10, cost: 1 };
export const count: bigint | number = table.count(5, 17);
export const next: number | null = table.next(5, 17);
export const legs: Leg[] | null = table.legs(5, 17);
table.close();

const roads: Table<string> = Table.fromBytes<string>(new Uint8Array(0));
const cities: Ends<string> = ["Seoul"];

export const labels: readonly string[] | null = roads.labels;
export const route: string[] | null = roads.path("Seoul", "Busan");
export const moves: Step<string>[] | null = roads.steps("Seoul", "Busan");
export const lengths: Uint32Array = roads.distances(cities, cities);
