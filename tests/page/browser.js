// Traces programs in an empty folder, and opens their pages in headless Chromium. MPA names the mpa to test, and
// CHROMIUM the browser, if it is not on the PATH.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const MPA = resolve(process.env.MPA ?? join(ROOT, "build/mpa"));
const OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

export function launchChromium() {
    const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
    return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync), args: OFFLINE });
}

/** A folder with a copy of the examples. */
export class Workplace {
    folder = mkdtempSync(join(tmpdir(), "mpa-page-"));

    constructor() {
        cpSync(join(ROOT, "examples"), this.folder, { recursive: true });
    }

    /** @param {string} name @param {string | Uint8Array} text */
    write(name, text) {
        writeFileSync(join(this.folder, name), text);
    }

    /** @param {string} name */
    read(name) {
        return readFileSync(join(this.folder, name), "utf8");
    }

    /** @param {string[]} words */
    mpa(words, input = "") {
        const env = { ...process.env, XDG_CACHE_HOME: join(this.folder, "cache") };
        return spawnSync(MPA, words, { cwd: this.folder, env, input, encoding: "utf8", maxBuffer: 1 << 28 });
    }

    /** Returns the page's address. @param {string[]} words */
    trace(words, input = "") {
        const path = join(mkdtempSync(join(this.folder, "trace-")), "trace.html");
        const { stderr } = this.mpa(["trace", "-o", path, ...words], input);
        assert.ok(existsSync(path), stderr);
        return pathToFileURL(path).href;
    }

    remove() {
        rmSync(this.folder, { recursive: true });
    }
}

/** A page, as its reader uses it. */
export class Reader {
    /** @param {import("playwright-core").Page} page */
    constructor(page) {
        this.page = page;
    }

    /** @param {string} address */
    async open(address) {
        await this.page.goto(address);
        await this.page.waitForSelector("body[data-state=ready]");
    }

    /** @param {string[]} keys */
    async press(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    /** @param {string} text a step, a variable or an address */
    async find(text) {
        await this.page.fill("#find", text);
        await this.press("Enter");
    }

    /** @param {string} title */
    async show(title) {
        await this.page.getByRole("tab", { name: title, exact: true }).click();
    }

    /** @param {string} selector */
    async text(selector) {
        return (await this.page.textContent(selector)) ?? "";
    }

    caption() {
        return this.text("#caption");
    }

    /**
     * The texts of a pane's picture, in the order of their drawing, between bars.
     * @param {"main" | "code" | "below"} pane
     */
    async picture(pane = "main") {
        return `|${(await this.page.locator(`#${pane} svg text`).allTextContents()).join("|")}|`;
    }

    /** @param {string} selector */
    count(selector) {
        return this.page.locator(selector).count();
    }

    /** Steps on until the caption matches. @param {RegExp} pattern */
    async stepUntil(pattern) {
        const found = await this.page.evaluate((source) => {
            const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
            const matches = () => new RegExp(source).test(document.getElementById("caption")?.textContent ?? "");
            do document.getElementById("forward")?.click();
            while (!matches() && slider.value !== slider.max);
            return matches();
        }, pattern.source);
        assert.ok(found, `no caption matches ${pattern}`);
    }

    /** What a button saves. @param {string} selector */
    async saved(selector) {
        const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(selector)]);
        return readFileSync(await download.path(), "utf8");
    }
}

/** For a file of tests. A test fails if its page raises an error, or asks for any other file. */
export function useBrowser() {
    const held = { work: new Workplace(), reader: /** @type {Reader} */ (/** @type {unknown} */ (null)) };
    /** @type {string[]} */
    const faults = [];
    before(async () => {
        const page = await (await launchChromium()).newPage({ viewport: { width: 1440, height: 900 } });
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("console", (message) => faults.push(message.text()));
        page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
        page.on("request", (request) => /^(data|blob):|trace\.html/.test(request.url()) || faults.push(request.url()));
        held.reader = new Reader(page);
    });
    afterEach(() => assert.deepEqual(faults.splice(0), []));
    after(async () => {
        await held.reader.page.context().browser()?.close();
        held.work.remove();
    });
    return held;
}

/** @param {string} text @param {string[]} parts */
export function assertHas(text, ...parts) {
    for (const part of parts) assert.ok(text.includes(part), `${part} is not in ${text}`);
}
