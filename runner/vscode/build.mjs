// Bundles the extension and its panel into dist/, with the licences of all that goes into them.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;
const dist = join(here, "dist");
const common = /** @type {const} */ ({ absWorkingDir: here, outdir: dist, bundle: true, minify: true, metafile: true });

rmSync(dist, { recursive: true, force: true });
const bundles = await Promise.all([
  build({ ...common, entryPoints: ["host/extension.ts"], platform: "node", target: "node20", external: ["vscode"] }),
  build({
    ...common,
    entryPoints: [
      { in: "panel/main.tsx", out: "panel" },
      { in: "panel/panel.css", out: "panel" },
    ],
    target: "chrome122",
    loader: { ".ttf": "file" },
  }),
]);

const sources = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = new Set(sources.flatMap((source) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(source)?.[0] ?? []));
const notices = [...packages].sort().map((folder) => {
  const files = readdirSync(join(here, folder)).filter((name) => /^licen[cs]e/i.test(name));
  const texts = files.map((name) => readFileSync(join(here, folder, name), "utf8"));
  return [`=== ${folder.replace(/.*node_modules\//, "")} ===`, ...texts].join("\n\n");
});
writeFileSync(join(dist, "NOTICES.txt"), notices.join("\n\n"));
