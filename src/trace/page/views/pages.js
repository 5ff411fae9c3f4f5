// Paged code: the swap buffers with their counts and locks, and each virtual page with its buffer or place on disk.
import { countOf } from "page/model/managers.js";
import { clipped, counted, grouped } from "page/model/text.js";
import { MARGIN, ROW } from "page/views/drawing.js";

/**
 * @typedef {import("page/views/drawing.js").Drawing} Drawing
 * @typedef {import("page/views/drawing.js").Scene} Scene
 */

const TILE = { width: 90, height: 54, gap: 5 };
const MOST_EMPTY = 32;

/**
 * Draws those of `count` tiles that are wanted, and returns the bottom.
 * @param {Drawing} drawing
 * @param {Scene} scene
 * @param {number} top
 * @param {number} count
 * @param {(number: number) => {lines: string[], style: string}} describe
 */
function drawTiles(drawing, scene, top, count, describe) {
    const columns = Math.max(Math.floor((scene.width - 2 * MARGIN) / (TILE.width + TILE.gap)), 1);
    const pitch = TILE.height + TILE.gap;
    const first = Math.max(Math.floor((scene.top - top) / pitch), 0) * columns;
    for (let i = first; i < count && top + Math.floor(i / columns) * pitch < scene.bottom; i++) {
        const [x, y] = [MARGIN + (i % columns) * (TILE.width + TILE.gap), top + Math.floor(i / columns) * pitch];
        const { lines, style } = describe(i);
        drawing.box({ x, y, ...TILE }, style, 5);
        const ink = style.includes("running") ? "inverse" : style.includes("hole") ? "faint" : "";
        lines.forEach((line, row) =>
            drawing.text(x + 5, y + row * 16 - 1, clipped(line, 11), `small ${row ? "" : "strong"} ${ink}`),
        );
    }
    return top + Math.ceil(count / columns) * pitch;
}

/** @type {import("page/views/drawing.js").View} */
export const pagesView = {
    id: "pages",
    title: "Pages",
    isLong: true,
    isOffered: (run) => run.trace.paging !== null,
    draw(drawing, scene) {
        const { state, before, run, program } = scene.moment;
        const { buffers: limit, pages } = run.trace.paging ?? { buffers: 0, pages: [] };
        const holders = new Map(state.buffers.map(({ page }, number) => [page, number]));
        /** @param {number} number */
        const styleOf = (number) => {
            const { holder, page } = state.buffers[number];
            if (number === state.pager.executing) return "node running";
            return holder ? "piece lost" : page === before.buffers[number]?.page ? "piece used" : "piece reprieved";
        };
        drawing.legend(MARGIN, 6, [
            ["node running", "executing"],
            ["piece used", "resident"],
            ["piece reprieved", "just read"],
            ["piece lost", "locked"],
            ["piece hole", "on disk"],
        ]);
        let y = MARGIN + ROW;
        drawing.runs(MARGIN, y, [
            [counted(limit, "swap buffer"), "strong"],
            [`  ${counted(state.pager.reads, "read")} so far; a lock names the depth of its record`, "faint"],
        ]);
        y =
            drawTiles(drawing, scene, y + ROW + 4, Math.min(limit, state.buffers.length + MOST_EMPTY), (number) => {
                const buffer = state.buffers[number];
                if (!buffer) return { lines: [`buffer ${number}`, "empty"], style: "piece hole" };
                return {
                    lines: [
                        `buffer ${number}`,
                        `page ${buffer.page}`,
                        buffer.holder ? `locked by ${buffer.holder}` : `count ${countOf(state, number)}`,
                    ],
                    style: styleOf(number),
                };
            }) + 10;
        drawing.runs(MARGIN, y, [
            [counted(pages.length, "virtual page"), "strong"],
            ["  of 256 bytes; those marked ' hold constants", "faint"],
        ]);
        y = drawTiles(drawing, scene, y + ROW + 4, pages.length, (number) => {
            const { routine, constants, position } = pages[number];
            const buffer = holders.get(number);
            const lines = [`page ${number}${constants ? " '" : ""}`, program.routines[routine].name];
            if (buffer === undefined) return { lines: [...lines, `disk ${grouped(position)}`], style: "piece hole" };
            return { lines: [...lines, `buffer ${buffer}`], style: styleOf(buffer) };
        });
        drawing.reach(0, y);
    },
};
