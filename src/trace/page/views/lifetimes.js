// Every activation on a row of its own, with its lifetime as a bar: two are either nested or apart.
import { clamp, clipped, counted, grouped } from "page/model/text.js";
import { titleOf } from "page/model/tree_text.js";
import { CHARACTER, MARGIN, ROW, wantedRows } from "page/views/drawing.js";
import { standing } from "page/views/tree.js";

/** A browser cannot scroll through any number of rows. */
const MOST_ROWS = 4000;
const DEEPEST_INDENT = 12;

/** @type {import("page/views/drawing.js").View} */
export const lifetimesView = {
    id: "lifetimes",
    title: "Lifetimes",
    isLong: true,
    draw(drawing, scene) {
        const { moment, session } = scene;
        const { run, history, top } = moment;
        const count = Math.min(history.rows.length, MOST_ROWS);
        const around = Math.round((top?.row ?? 0) / (MOST_ROWS / 4)) * (MOST_ROWS / 4);
        const first = clamp(around - MOST_ROWS / 2, 0, history.rows.length - count);
        const rows = wantedRows(scene, 2 * ROW, count);
        const shown = rows.map((row) => history.rows[first + row]);
        // In a long run, the bars would be too short to see; so time is that of the rows in sight.
        const isZoomed = history.rows.length > 200 && shown.length;
        const start = isZoomed ? Math.max(Math.min(...shown.map((one) => one.start)), 0) : 0;
        const end = isZoomed
            ? Math.max(start, ...shown.map((one) => (one.end < start + 5000 ? one.end : one.start))) + 1
            : run.steps;
        const left = Math.round(scene.width * 0.55);
        const right = scene.width - MARGIN - 4;
        /** @param {number} step */
        const xOf = (step) => left + (right - left) * clamp((step - start) / (end - start || 1), 0, 1);
        const depths = shown.map(({ depth }) => depth);
        const leastDepth = Math.max(Math.min(...depths), Math.max(...depths) - DEEPEST_INDENT);
        rows.forEach((row, i) => {
            const activation = shown[i];
            const y = (row + 2) * ROW;
            const style = standing(moment, activation);
            const x = MARGIN + Math.max(activation.depth - leastDepth, 0) * 14;
            const title = style === "ended" ? titleOf(history, activation) : history.label(activation);
            const last = activation.end < Infinity ? grouped(run.numberOf(activation.end)) : "the end";
            if (style === "running") drawing.band(y, scene.width, "wash-current");
            drawing.button(
                `${title}: from step ${grouped(run.numberOf(activation.start))} to ${last}`,
                (event) => session.goTo(event.shiftKey ? activation.end : activation.start),
                () => {
                    drawing.text(
                        x,
                        y,
                        clipped(title, Math.floor((left - x) / CHARACTER) - 1),
                        style === "future" ? "faint" : "",
                    );
                    const width = Math.max(xOf(activation.end) - xOf(activation.start), 2);
                    drawing.box({ x: xOf(activation.start), y: y + 4, width, height: ROW - 8 }, `node ${style}`, 3);
                },
            );
        });
        const bottom = (count + 2) * ROW;
        if (moment.step >= start && moment.step <= end)
            drawing.path(`M${xOf(moment.step)} ${scene.top}V${Math.min(bottom, scene.bottom)}`, "now");
        drawing.box({ x: 0, y: scene.top, width: right + 2, height: ROW + 8 }, "paper");
        const part = count < history.rows.length ? `${grouped(first + 1)} to ${grouped(first + count)} of ` : "";
        drawing.text(MARGIN, scene.top + 6, part + counted(history.rows.length, "activation"), "small faint");
        drawing.text(left, scene.top + 6, `step ${grouped(run.numberOf(start))}`, "small faint");
        drawing.text(right, scene.top + 6, grouped(run.numberOf(end)), "end small faint");
        drawing.reach(0, bottom);
        if (top) drawing.focus = { x: 0, y: (top.row - first - 1) * ROW, width: 0, height: 6 * ROW };
    },
};
