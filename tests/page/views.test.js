// What each view shows, on the programs of the guided tour and on the managers' examples.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { assertHas, useBrowser } from "./browser.js";

describe("the views", () => {
    const at = useBrowser();
    const { work } = at;

    it("tell the two return points of a recursion apart", async () => {
        const { reader } = at;
        await reader.open(work.trace(["classroom/recursion.pas"]));
        await reader.stepUntil(/^Calls F\(N = 0\)/);
        const stack = await reader.picture();
        const returns = [...stack.matchAll(/return address\|(\w{4}) ([^|]+)/g)];
        assert.deepEqual(
            returns.map((found) => found[2]),
            ["Recursion, line 16", "F, line 12", "F, line 12", "F, line 12"],
        );
        assert.equal(new Set(returns.map((found) => found[1])).size, 2);
        assertHas(stack, "|N|(1, 4)|3|", "|N|(1, 4)|0|");
        assert.equal(await reader.count("#main .link.control"), 4);
        await reader.press("o");
        assert.match(await reader.caption(), /^F\(N = 0\) returns 1 to F at line 12/);
        await reader.press("End");
        await reader.show("Tree");
        assertHas(await reader.picture(), "|F(N = 3)|= 6|", "|F(N = 2)|= 2|");
        assertHas(await reader.picture("below"), "3! = 6");
    });

    it("show the expression stack, by instructions", async () => {
        const { reader } = at;
        await reader.open(work.trace(["classroom/recursion.pas"]));
        await reader.stepUntil(/^F\(N = 2\) returns/);
        await reader.press("Shift+ArrowRight", "Shift+ArrowRight");
        assertHas(await reader.picture(), "|expression|N (1, 4)|3|RESULT|2|", "|G|0|S|2|");
        await reader.press("Shift+ArrowRight");
        assert.equal(await reader.caption(), "MUL: pops 2 values, and pushes 6.");
        assertHas(await reader.text("#below .strong"), "MUL");
        await reader.press("Shift+ArrowLeft");
        assertHas(await reader.picture(), "|S|2|");
        await reader.press("ArrowRight");
        assert.equal(await reader.caption(), "Sets the result to 6.");
    });

    it("show the display before and after a call, and a scope beside a lifetime", async () => {
        const { reader } = at;
        const display = async () =>
            [...(await reader.picture()).matchAll(/\|D\d\|\w+:(\w+)/g)].map((found) => found[1]);
        await reader.open(work.trace(["classroom/nested.pas"]));
        await reader.stepUntil(/^Inner begins/);
        const before = await display();
        await reader.press("ArrowRight");
        const after = await display();
        assert.deepEqual([before.length, after.length, after[1]], [4, 3, before[1]]);
        assert.notEqual(after[2], before[2]);
        assertHas(await reader.picture(), `|static link|${before[1]} Outer|`, `|control link|${before[3]} Inner|`);
        await reader.show("Scope");
        const scopes = await reader.page.locator("#main title").allTextContents();
        assert.deepEqual(scopes, ["Sum: lines 7 to 15, 27 to 32", "N: lines 9 to 12", "Sum: lines 16 to 26"]);
        await reader.page.locator("#main .button").nth(2).locator("text").click();
        await reader.page.locator("#code .scroller").press("f");
        await reader.page.waitForFunction(() => document.querySelectorAll("#code rect.scope").length === 11);
    });

    it("show a list, a dangling pointer and a leak", async () => {
        const { reader } = at;
        await reader.open(`${work.trace(["classroom/list.pas"])}#view=heap`);
        await reader.stepUntil(/^Sets Gone/);
        assert.deepEqual((await reader.picture()).match(/(?<=Value\|)\d+/g), ["50", "40", "30", "20", "10"]);
        assert.equal(await reader.count("#main .link"), 6);
        await reader.stepUntil(/Gone now dangles/);
        assert.equal(await reader.count("#main .link.dangling"), 1);
        assertHas(await reader.picture(), "free: 1 block, 8 bytes", "leaked: 0 blocks");
        await reader.press("ArrowRight");
        assert.match(await reader.caption(), /a leak/);
        assertHas(await reader.picture(), "|leaked|Value|20|", "in use: 3 blocks");
    });

    it("keep a pointer dangling when its block is given out again", async () => {
        const { reader } = at;
        work.write(
            "reuse.pas",
            `type Large = record Link: ^Word; Name: string[40] end;
            var Old, Fresh: ^Word; Kept, Spare: Large;
            begin New(Old); Kept.Link := Pointer(Old);
              Dispose(Old);
              New(Fresh); Spare.Link := Pointer(Fresh);
              Old^ := 7;
              Kept := Spare;
              Old := Fresh
            end.`,
        );
        await reader.open(`${work.trace(["reuse.pas"])}#view=heap`);
        await reader.stepUntil(/^Sets Fresh\^ to 7/);
        assertHas(await reader.picture(), "|freed|step 2|reused|step 3|", "in use: 1 block");
        for (const dangling of [2, 1, 0]) {
            assert.equal(await reader.count("#main .link.dangling"), dangling);
            await reader.press("ArrowRight");
        }
    });

    it("say what becomes of files, objects and assembler, and nothing of Crt's drivers", async () => {
        const { reader } = at;
        work.write(
            "told.pas",
            `uses Crt; type Shape = object X: Integer; constructor Init; end;
            constructor Shape.Init;
            begin
            end;
            function Two: Integer; assembler; asm mov ax, 2 end;
            var F: Text; P: ^Shape;
            begin
              Assign(F, 'told.txt'); Rewrite(F);
              New(P, Init);
              P^.X := Two
            end.`,
        );
        await reader.open(work.trace(["told.pas"]));
        await reader.stepUntil(/^Uses F \(file 'told.txt', writing\)\.$/);
        await reader.stepUntil(/^Shape.Init begins/);
        assert.doesNotMatch(await reader.caption(), /Self to \w+:/);
        await reader.stepUntil(/Two returns 2 to/);
        await reader.press("End");
        assert.equal(await reader.caption(), "The program ends with exit status 0.");
    });

    it("give a byte all its names", async () => {
        const { reader } = at;
        await reader.open(work.trace(["classroom/segments.pas"]));
        await reader.stepUntil(/^Sets A\^ to 64, B\^ to 64 and C\^ to 64/);
        await reader.find("0000:0417");
        assertHas(
            await reader.picture(),
            "0040:0017",
            "normalised      0041:0007",
            "00417 = 00400 + 0017",
            "B = 0000:0417",
        );
        await reader.open(`${work.trace(["classroom/overhang.pas"])}#step=3&view=memory&find=Other`);
        assertHas(await reader.picture(), "Other = 2", "Wide = 131073");
        assert.equal(await reader.count("#main .button .wash-current"), 4);
        await reader.press("Escape", "x");
        assert.match(await reader.caption(), /^Overrun: index 4 is outside Table's 1\.\.3, and reaches Guard/);
        assert.equal(await reader.count("#main .button .wash-trouble"), 2);
    });

    it("read variants, sets, reals, objects and open arrays", async () => {
        const { reader } = at;
        work.write(
            "kinds.pas",
            `{$N+} type Colour = (Red, Green, Blue);
            Base = object constructor Init; procedure Act; virtual; end; Heir = object(Base) Extra: ShortInt; end;
            constructor Base.Init; begin end; procedure Base.Act; begin end;
            var V: record case Kind: Colour of Red: (R: Real); Blue: (W: Word) end;
              S: set of 'a'..'z'; R: Real; X: Extended;
              H: ^Heir; B: ^Base; A: array[1..3] of Integer;
            procedure Open(var Items: array of Integer); begin Items[2] := -9;
            end;
            begin V.Kind := Blue; V.W := 65535; S := ['k'..'m', 'z']; R := -2.5; X := 1E4000;
              New(H, Init); H^.Extra := -1; B := H; H := nil; Open(A) end.`,
        );
        await reader.open(work.trace(["kinds.pas"]));
        await reader.stepUntil(/Sets Items\[2\] \(which is A\[3\]\) to -9/);
        assertHas(
            await reader.picture(),
            "|(Kind: Blue; W: 65535)|",
            "|['k'..'m', 'z']|",
            "|-2.5|",
            "→ A = (0, 0, -9)",
        );
        assert.match(await reader.picture(), /\|(1\.0e4000|10\.0e3999)\|/);
        await reader.find("A");
        assertHas(await reader.picture(), "|  [3]|-9|");
        await reader.show("Heap");
        assertHas(await reader.picture(), "|Heir|Extra|-1|");
    });

    it("show the overlay ring, with probation and reprieve", async () => {
        const { reader } = at;
        await reader.open(`${work.trace(["overlay-retry/main.pas"])}#step=1150&view=overlays`);
        await reader.stepUntil(/is read into the buffer\. Menu goes on probation/);
        assert.match(await reader.picture(), /\|Menu +on probation .*retry 32|retry 32.*\|Menu +on probation /);
        assert.equal(await reader.count("#main path.probation"), 1);
        await reader.stepUntil(/Menu was on probation, and is reprieved/);
        for (let load = 0; load < 3; load++) {
            await reader.stepUntil(/is read into the buffer/);
            const label = reader.page.locator("#main text", { hasText: "OvrHeapPtr" });
            assert.ok((await label.evaluate((text) => /** @type {SVGTextElement} */ (text).getBBox().x)) >= 0);
        }
        await reader.press("End");
        const loads = [...(await reader.picture()).matchAll(/ (\d+) +\d+(?=\|)/g)].map((found) => Number(found[1]));
        const { stderr } = work.mpa(["run", "--overlay-stats", "overlay-retry/main.pas"]);
        assertHas(stderr, `Overlays: ${loads.reduce((a, b) => a + b)} loads`);
    });

    it("show pages, buffers and locks, and count reads as a paged run does", async () => {
        const { reader } = at;
        const input = work.read("compiler.in");
        await reader.open(`${work.trace(["--buffers", "8", "compiler.pas"], input)}#view=pages`);
        await reader.stepUntil(/and locked|locks buffer/);
        assertHas(await reader.picture(), "8 swap buffers", "locked by ", "|disk ");
        await reader.press("End");
        const { stderr } = work.mpa(["run", "--buffers", "8", "--swap-report", "compiler.pas"], input);
        const [, pages, reads] = /has (\d+) pages.*read (\d+) pages/.exec(stderr) ?? [];
        assertHas(await reader.picture(), `${pages} virtual pages`, ` ${reads} reads so far`);
    });

    it("open a deadlock at the tree of stacks", async () => {
        const { reader } = at;
        work.write(
            "embrace.pas",
            `var Left, Right: Semaphore; Held: Integer;
            procedure Grab(var First, Second: Semaphore);
            begin Wait(First); Inc(Held); Yield;
              Wait(Second) end;
            begin Left := 1; Right := 1; cobegin Grab(Left, Right); Grab(Right, Left) coend end.`,
        );
        await reader.open(work.trace(["--sched=fifo", "embrace.pas"]));
        assert.match(await reader.caption(), /^Runtime error 230: deadlock/);
        const tree = await reader.picture();
        assert.equal(tree.match(/\|blocked\|/g)?.length, 3);
        assertHas(tree, "|waits for coend|", "|waits for semaphore Right|", "|Left = 0|2 Grab(", "|Right = 0|1 Grab(");
        await reader.press("Home");
        await reader.stepUntil(/Held to 2/);
        assertHas(await reader.picture(), "|running|", "|ready|");
    });

    it("show how a schedule that explore has found loses an update", async () => {
        const { reader } = at;
        work.write(
            "lost.pas",
            `var N: Integer;
            procedure Add; begin
              N := N + 1
            end;
            begin N := 5; cobegin Add; Add coend;
              Assert(N = 7) end.`,
        );
        assertHas(work.mpa(["explore", "lost.pas"]).stdout, "mpa trace --replay=lost.schedule lost.pas");
        await reader.open(work.trace(["--replay=lost.schedule", "lost.pas"]));
        assert.match(await reader.caption(), /^Runtime error 232/);
        await reader.press("Home");
        await reader.stepUntil(/with 6 on its expression stack\. Add #\d runs next/);
        assert.equal((await reader.picture()).match(/\|\d Add\|/g)?.length, 2);
        await reader.show("Stack");
        assertHas(await reader.picture(), "|N|(0, 80)|5|", "|ADD|6|");
    });

    it("show the screen as it was, in text and in graphics", async () => {
        const { reader } = at;
        work.write(
            "screen.pas",
            `uses Crt, Dos; var R: Registers; begin
            GotoXY(3, 2); TextColor(Yellow); Write(#201'one');
            ClrScr;
            R.AX := $13; Intr($10, R);
            Mem[$A000:0] := 4;
            end.`,
        );
        await reader.open(`${work.trace(["--headless", "screen.pas"])}#step=2`);
        assertHas(await reader.picture("below"), "╔one");
        await reader.press("ArrowRight");
        assert.doesNotMatch(await reader.picture("below"), /one/);
        await reader.press("ArrowRight");
        const blank = await reader.page.getAttribute("#below image", "href");
        await reader.press("ArrowRight");
        assert.notEqual(await reader.page.getAttribute("#below image", "href"), blank);
    });
});
