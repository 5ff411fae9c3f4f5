// The page as a whole: text that stays text, keys, themes, exports, failures and long runs.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { assertHas, ROOT, useBrowser } from "./browser.js";

const MARKUP = `</script><img src=x onerror=alert(1)><!--&amp;"]]>`;

const FIBONACCI = `var Calls: LongInt;
    function Fib(N: Integer): LongInt;
    begin
      Inc(Calls);
      if N < 2 then Fib := N else Fib := Fib(N - 1) + Fib(N - 2)
    end;
    begin
      WriteLn(Fib(25));
      WriteLn(100 div (Calls - Calls))
    end.`;

describe("the page", () => {
    const at = useBrowser();
    const { work } = at;

    it("shows markup as text, and exports every view as SVG that stands alone", async () => {
        const { reader } = at;
        work.write(
            "<b>.pas",
            `{ ${MARKUP} }\nvar S: string; P: ^string;\nprocedure Show(T: string);\nbegin\nWriteLn(T)\nend;\n` +
                `begin\nNew(P); P^ := '<i>'#0#27;\nS := '${MARKUP}';\nShow(S + #1)\nend.`,
        );
        await reader.open(work.trace(["<b>.pas"]));
        await reader.stepUntil(/^Writes/);
        assertHas(await reader.caption(), MARKUP);
        assertHas(await reader.picture("code"), `{ ${MARKUP} }`, "<b>.pas");
        assertHas(await reader.picture("below"), `${MARKUP}␁`);
        assertHas(await reader.picture(), "'</script><img", "'<i>'#0#27");
        for (const pane of /** @type {const} */ (["main", "below", "code"])) {
            for (const tab of await reader.page.locator(`#${pane} [role=tab]`).all()) {
                await tab.click();
                assert.equal(await reader.count("img, b, i"), 0);
                const svg = await reader.saved(`#${pane} button:text-is("SVG")`);
                const texts = await reader.page.evaluate((file) => {
                    const parsed = new DOMParser().parseFromString(file, "image/svg+xml");
                    return [...parsed.querySelectorAll("parsererror, text")].map(({ textContent }) => textContent);
                }, svg);
                // It has the rows that are out of sight too.
                assertHas(`|${texts.join("|")}|`, ...(await reader.picture(pane)).split("|"));
                assert.doesNotMatch(svg, /class=|var\(|<script|<img/);
                assert.match(svg, /<text [^>]*fill="rgb/);
            }
        }
    });

    it("exports the tree as the command line does", async () => {
        const { reader } = at;
        work.write(
            "tree.pas",
            `procedure P(N: Integer; S: string); begin if N > 0 then P(N - 1, S) end;
            begin P(45, '"\\&'); P(1, '') end.`,
        );
        for (const window of [[], ["--last", "12"]]) {
            await reader.open(`${work.trace([...window, "tree.pas"])}#view=tree`);
            for (const [button, format] of [
                ["Text", "txt"],
                ["DOT", "dot"],
            ]) {
                const { stdout } = work.mpa(["trace", ...window, "tree.pas", "-o", "-", "--format", format]);
                assert.equal(await reader.saved(`#main button:text-is("${button}")`), stdout);
            }
        }
    });

    it("works by keyboard", async () => {
        const { reader } = at;
        await reader.open(work.trace(["classroom/calls.pas"]));
        /** @type {[string[], number][]} */
        const moves = [
            [["End"], 16],
            [["Home", "ArrowRight", "ArrowRight"], 2],
            [["n"], 6],
            [["Shift+N"], 2],
            [["o"], 5],
            [["ArrowLeft", "Shift+O"], 2],
            [["PageDown"], 12],
            [["/", "7", "Enter"], 7],
        ];
        for (const [keys, step] of moves) {
            await reader.press(...keys);
            assert.equal(await reader.text("#position"), `Step ${step} of 16`, keys.join(" "));
        }
        const widthOfSource = async () => (await reader.page.locator("#code").boundingBox())?.width ?? 0;
        const narrow = await widthOfSource();
        await reader.press(">");
        assert.ok((await widthOfSource()) > narrow);
        await reader.press("2", "p", "f");
        assert.deepEqual(await reader.page.locator("[aria-selected=true]").allTextContents(), [
            "Source",
            "P-code",
            "Tree",
        ]);
        assert.equal(await reader.page.isVisible("#code"), false);
        await reader.press("f", "?");
        assert.equal(await reader.page.isVisible("#help"), true);
        await reader.press("Escape");
        await reader.page.waitForURL(/#step=7&view=tree&view=pcode$/);
    });

    it("is light or dark as the system is, or as it is told", async () => {
        const { page } = at.reader;
        const isInkLight = () =>
            page.evaluate(
                () =>
                    Number(
                        /\d+/.exec(getComputedStyle(document.querySelector("#main text.strong") ?? document.body).fill),
                    ) > 128,
            );
        await at.reader.open(work.trace(["classroom/calls.pas"]));
        assert.equal(await isInkLight(), false);
        await page.emulateMedia({ colorScheme: "dark" });
        assert.equal(await isInkLight(), true);
        await at.reader.press("t");
        assert.equal(await isInkLight(), false);
        await page.emulateMedia({ colorScheme: "light" });
    });

    it("holds a million steps in under 20 MB, and says that the run went on", async () => {
        const { reader } = at;
        work.write("fib.pas", FIBONACCI);
        const address = work.trace(["fib.pas"]);
        assert.ok(statSync(fileURLToPath(address)).size < 20e6);
        await reader.open(`${address}#step=999000`);
        assert.match(await reader.text("#notice"), /^Only steps 1 to 1000000 of a longer run are kept.*failed later/);
        const stack = await reader.picture();
        for (const title of ["Tree", "Lifetimes", "Scope", "Memory"]) {
            await reader.show(title);
            assert.ok((await reader.count("#main svg *")) < 2000, title);
        }
        await reader.press("End");
        assert.equal(await reader.text("#position"), "Step 1,000,000 of 1,000,000");
        assert.match(await reader.caption(), /the run went on/);
        // A window that starts from its own keyframe must agree with one that has come all the way.
        await reader.open(`${work.trace(["--from", "998990", "--steps", "20", "fib.pas"])}#step=999000`);
        assert.equal(await reader.picture(), stack);
    });

    it("opens at the error that ended the run", async () => {
        const { reader } = at;
        work.write("fib.pas", FIBONACCI);
        await reader.open(work.trace(["--last", "50", "fib.pas"]));
        assert.match(await reader.caption(), /^Runtime error 200: division by zero/);
        assertHas(await reader.picture(), "|242785|");
        assertHas(await reader.picture("below"), "75025", "in the main program at fib.pas:9");
        await reader.press("Home");
        assert.match(await reader.caption(), /when the trace begins/);
    });

    it("shows a trace that was stored in version 1 of the format", async () => {
        const { reader } = at;
        await reader.open(`${work.trace([join(ROOT, "tests/fixtures/trace-1.json")])}#step=0&view=heap`);
        await reader.stepUntil(/Sets P\^ to 7/);
        assertHas(await reader.picture(), "in use: 1 block");
        await reader.press("End");
        await reader.show("Processes");
        assertHas(await reader.picture(), "waits for semaphore Gate");
    });
});
