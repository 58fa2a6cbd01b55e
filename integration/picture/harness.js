// What the tests and the screenshot share. `make test-picture` builds the command, and sets CHROMIUM.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "picture"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const shop = "./picture/testdata/shop";
export const broken = "./examples/broken/...";
export const fixed = "./examples/fixed/...";

function run(program, ...args) {
  const env = { ...process.env, STARTUPLINT_CACHE: join(repository, ".cache", "results") };
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: repository, env, encoding: "utf8" });
  if (!stdout || status > 1) throw error ?? new Error(`${program} ${args.join(" ")}: status ${status}\n${stderr}`);
  return stdout;
}

export const startuplint = (...args) => run(join(repository, "bin", "startuplint"), "-C=integration", ...args);

export const madeUp = (name, format) => run("go", "run", "integration/picture/testdata/maps/main.go", name, format);

// save writes a page, and returns its address.
export function save(name, html) {
  const file = join(scratch, `${name}.html`);
  writeFileSync(file, html);
  return pathToFileURL(file).href;
}

export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
