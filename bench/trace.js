// Traces a million steps of each benchmark, and times the page: its opening, and a jump to anywhere in each view.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launchChromium, Reader, ROOT, Workplace } from "../tests/page/browser.js";

const JUMPS = 10;

/** Runs in the page. Each time is until the layout is done. @param {number} jumps */
function timeJumps(jumps) {
    const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
    const tabs = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#main [role=tab]")]);
    return tabs.flatMap((tab, view) => {
        tab.click();
        return Array.from({ length: jumps }, (_, i) => {
            const start = performance.now();
            slider.valueAsNumber = Math.round((((i + view * jumps) * 0.618) % 1) * Number(slider.max));
            slider.dispatchEvent(new Event("input"));
            document.body.getBoundingClientRect();
            return performance.now() - start;
        });
    });
}

/** In seconds. @param {() => Promise<void> | void} work */
async function timed(work) {
    const start = performance.now();
    await work();
    return ((performance.now() - start) / 1000).toFixed(1);
}

const folder = join(ROOT, "bench/programs");
const work = new Workplace();
const browser = await launchChromium();
const reader = new Reader(await browser.newPage({ viewport: { width: 1440, height: 900 } }));
console.log(
    "| Program | Steps | Page, MB | Tracing, s | Opening, s | Median jump, ms | Slowest, ms |\n" +
        "|---".repeat(7) +
        "|",
);
for (const name of readdirSync(folder).filter((file) => file.endsWith(".pas"))) {
    let address = "";
    const input = readFileSync(join(folder, name.replace(".pas", ".in")), "utf8");
    const tracing = await timed(() => void (address = work.trace([join(folder, name)], input)));
    const opening = await timed(() => reader.open(address));
    const steps = (await reader.text("#position")).replace(/.* of /, "");
    const times = (await reader.page.evaluate(timeJumps, JUMPS)).sort((a, b) => a - b).map(Math.round);
    const size = (statSync(fileURLToPath(address)).size / 1e6).toFixed(1);
    const cells = [name.replace(".pas", ""), steps, size, tracing, opening, times[times.length >> 1], times.at(-1)];
    console.log(`| ${cells.join(" | ")} |`);
}
await browser.close();
work.remove();
