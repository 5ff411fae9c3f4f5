// Standard output so far, with what the program has read.
import { piecesFrom } from "page/model/output.js";
import { CHARACTER, ROW, wantedRows } from "page/views/drawing.js";
import { withoutTabs } from "page/views/syntax.js";

const MOST_PIECES = 2000;
const LONGEST_LINE = 160;
const TOP = 8;

/** @param {import("page/model/moment.js").Moment} moment */
function linesOf(moment) {
    const first = Math.max(moment.state.pieces - MOST_PIECES, 0);
    /** @type {[string, string][][]} */
    const lines = first || moment.run.numberOf(0) ? [[["(earlier output is not shown)", "faint"]], []] : [[]];
    let column = 0;
    for (const { text, isInput, isNew } of piecesFrom(moment, first)) {
        for (const part of text.match(/\n|[^\n]{1,80}/gu) ?? []) {
            if (part === "\n" || column >= LONGEST_LINE) {
                lines.push([]);
                column = 0;
            }
            if (part === "\n") continue;
            const expanded = withoutTabs(" ".repeat(column) + part).slice(column);
            lines[lines.length - 1].push([expanded, isInput ? "input" : isNew ? "new" : ""]);
            column += expanded.length;
        }
    }
    const { outcome, window } = moment.run.trace;
    if (moment.isLast && window.reachesEnd && outcome.text) {
        if (!column) lines.pop();
        for (const line of outcome.text.trimEnd().split("\n")) lines.push([[line, "trouble"]]);
    }
    return lines;
}

/** @type {import("page/views/drawing.js").View} */
export const outputView = {
    id: "output",
    title: "Output",
    isLong: true,
    draw(drawing, scene) {
        const lines = linesOf(scene.moment);
        if (lines.length === 1 && !lines[0].length) return drawing.notice("Nothing has been written yet.");
        for (const row of wantedRows(scene, TOP, lines.length)) {
            let x = 12;
            for (const [text, style] of lines[row]) {
                if (style === "new")
                    drawing.box({ x, y: TOP + row * ROW, width: text.length * CHARACTER, height: ROW }, "wash-current");
                x += text.length * CHARACTER;
            }
            drawing.runs(12, TOP + row * ROW, lines[row]);
        }
        drawing.reach(0, TOP + lines.length * ROW);
        drawing.focus = { x: 0, y: TOP + (lines.length - 1) * ROW, width: 0, height: ROW };
    },
};
