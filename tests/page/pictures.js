// Draws the pictures of docs/trace.md again: node tests/page/pictures.js
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium, Reader, ROOT, Workplace } from "./browser.js";

/**
 * Each one's name, the words for `mpa trace`, its view, and the caption of its step.
 * @type {[string, string, string, RegExp][]}
 */
const PICTURES = [
    ["calls", "classroom/calls.pas", "tree", /^F begins/],
    ["recursion", "classroom/recursion.pas", "stack", /^F\(N = 0\) returns/],
    ["display-before", "classroom/nested.pas", "stack", /^Inner begins/],
    ["display-after", "classroom/nested.pas", "stack", /^Calls Add/],
    ["scope", "classroom/nested.pas", "scope", /^Add begins/],
    ["segments", "classroom/segments.pas", "memory", /^Sets A\^/],
    ["overhang", "classroom/overhang.pas", "memory", /Wide to 131073/],
    ["list", "classroom/list.pas", "heap", /a leak/],
    ["overlays", "--from 1170 overlay-retry/main.pas", "overlays", /Menu goes on probation/],
    ["pages", "--buffers 8 --from 3900 compiler.pas", "pages", /in place of/],
    ["deadlock", "--seed 47 classroom/deadlock.pas", "processes", /deadlock/],
];

const folder = join(ROOT, "docs/pictures");
mkdirSync(folder, { recursive: true });
const work = new Workplace();
const browser = await launchChromium();
const reader = new Reader(await browser.newPage({ viewport: { width: 1340, height: 790 } }));
for (const [name, words, view, caption] of PICTURES) {
    await reader.open(`${work.trace(words.split(" "), work.read("compiler.in"))}#step=0&view=${view}`);
    await reader.stepUntil(caption);
    writeFileSync(join(folder, `trace-${name}.svg`), await reader.saved('#main button:text-is("SVG")'));
}
await reader.open(`${work.trace(["classroom/nested.pas"])}#view=pcode`);
await reader.stepUntil(/^Calls Add/);
await reader.page.mouse.move(0, 0);
await reader.page.screenshot({ path: join(folder, "trace.png") });
await browser.close();
work.remove();
