// The screen: text from the BIOS's variables and video memory, and graphics from the latest picture.
import { clamp, grouped } from "page/model/text.js";
import { CHARACTER } from "page/views/drawing.js";

const Bios = { SEGMENT: 0x40, MODE: 0x49, COLUMNS: 0x4a, PAGE_START: 0x4e, CURSORS: 0x50, PAGE: 0x62, LAST_ROW: 0x84 };
const MONOCHROME = 7;
const COLOURS = "000 00a 0a0 0aa a00 a0a a50 aaa 555 55f 5f5 5ff f55 f5f ff5 fff".split(" ").map((rgb) => `#${rgb}`);
const LINE = 16;
const EDGE = 8;
const MONITOR = { width: 640, height: 480 };

/**
 * Every mode fills the same monitor.
 * @param {import("page/views/drawing.js").Drawing} drawing
 * @param {Uint8Array} file
 */
function drawPicture(drawing, file) {
    const href = `data:image/png;base64,${btoa(Array.from(file, (byte) => String.fromCharCode(byte)).join(""))}`;
    drawing.add("image", { x: EDGE, y: EDGE, ...MONITOR, href, preserveAspectRatio: "none" });
    drawing.reach(EDGE + MONITOR.width, EDGE + MONITOR.height);
}

/** @type {import("page/views/drawing.js").View} */
export const screenView = {
    id: "screen",
    title: "Screen",
    isOffered: (run) => run.history.usesScreen,
    isWhole: true,
    draw(drawing, { moment: { program, memory, run, state } }) {
        if (state.picture) {
            drawPicture(drawing, state.picture.file);
            const step = grouped(run.numberOf(Math.max(state.picture.step, 0)));
            return void drawing.text(EDGE, EDGE + MONITOR.height, `as it was after step ${step}`, "faint");
        }
        const bios = program.linear(Bios.SEGMENT, 0);
        const mode = memory.byte(bios + Bios.MODE);
        const columns = clamp(memory.word(bios + Bios.COLUMNS), 1, 132);
        const rows = clamp(memory.byte(bios + Bios.LAST_ROW) + 1, 1, 60);
        const start = program.linear(mode === MONOCHROME ? 0xb000 : 0xb800, memory.word(bios + Bios.PAGE_START));
        /** @param {number} column @param {number} row @param {number} count @param {string} colour */
        const paint = (column, row, count, colour, height = LINE) => {
            const box = {
                x: EDGE + column * CHARACTER,
                y: EDGE + (row + 1) * LINE - height,
                width: count * CHARACTER,
                height,
            };
            drawing.box(box, "cells").style.fill = colour;
        };
        paint(0, rows - 1, columns, COLOURS[0], rows * LINE);
        for (let row = 0; row < rows; row++) {
            const cells = memory.bytes(start + 2 * row * columns, 2 * columns);
            for (let column = 0, end = 0; column < columns; column = end) {
                const attribute = cells[2 * column + 1];
                let text = "";
                for (; end < columns && cells[2 * end + 1] === attribute; end++)
                    text += program.machine.characters[cells[2 * end]];
                if (attribute & 0x70) paint(column, row, end - column, COLOURS[(attribute >> 4) & 7]);
                if (!text.trim()) continue;
                const element = drawing.text(EDGE + column * CHARACTER, EDGE + row * LINE - 3, text);
                element.setAttribute("textLength", String(text.length * CHARACTER));
                element.style.fill = COLOURS[attribute & 15];
            }
        }
        const cursor = bios + Bios.CURSORS + 2 * memory.byte(bios + Bios.PAGE);
        const [column, row] = [memory.byte(cursor), memory.byte(cursor + 1)];
        if (column < columns && row < rows) paint(column, row, 1, COLOURS[7], 2);
    },
};
