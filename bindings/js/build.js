// Writes dist/: the module with the reader inside it, the same for `require`, their types, and the
// page as one file.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { buildSync } from "esbuild";

const TRIPLE = "wasm32-unknown-unknown";
/** The oldest that the manual names. */
const BROWSERS = ["chrome115", "firefox115", "safari16.4"];
const run = (program, words, env) =>
  execFileSync(program, words, { stdio: "inherit", env: { ...process.env, ...env } });

const target = resolve(process.env.CARGO_TARGET_DIR ?? "../../target");
const build = ["build", "-p", "hideseek-wasm", "--profile", "wasm", "--target", TRIPLE];
run("cargo", [...build, "--target-dir", target], { RUSTFLAGS: "-Ctarget-feature=+simd128" });
const built = `${target}/${TRIPLE}/wasm/hideseek_wasm.wasm`;
const shrunk = `${target}/${TRIPLE}/wasm/hideseek.wasm`;
const features = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext"];
const shrink = [built, "-Oz", "--converge", "-o", shrunk, ...features.map((name) => `--enable-${name}`)];
run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", ...shrink]);
const wasm = readFileSync(shrunk);

rmSync("dist", { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
writeFileSync("dist/wasm.js", `export const base64 = "${wasm.toString("base64")}";\n`);
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${name}`, `dist/${name}`);

// Before version 20.19, Node cannot require an ES module.
const forRequire = { bundle: true, format: "cjs", platform: "node", outfile: "dist/hideseek.cjs" };
buildSync({ entryPoints: ["dist/hideseek.js"], ...forRequire });
for (const name of ["hideseek", "nodes"]) {
  writeFileSync(`dist/${name}.d.cts`, readFileSync(`dist/${name}.d.ts`, "utf8").replaceAll('.js";', '.cjs";'));
}

const listPresets = ["run", "--quiet", "-p", "hideseek-wasm", "--example", "presets", "--target-dir", target];
const json = execFileSync("cargo", listPresets, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity });
const listed = JSON.parse(json);
const presets = listed.map(({ bytes, ...names }) => ({ ...names, base64: Buffer.from(bytes).toString("base64") }));
writeFileSync("dist/page/presets.js", `export const presets = ${JSON.stringify(presets)};`);

// A browser loads no module from a file on disk, so the page has all its parts inside it.
const bundled = (entry) =>
  buildSync({ entryPoints: [entry], bundle: true, target: BROWSERS, minify: true, write: false }).outputFiles[0].text;
const parts = { "style.css": "page/style.css", "worker.ts": "dist/page/worker/main.js", "main.ts": "dist/page/main.js" };
const page = readFileSync("page/index.html", "utf8");
writeFileSync("dist/index.html", page.replace(/\/\* (\S+) \*\//g, (_, name) => bundled(parts[name])));
