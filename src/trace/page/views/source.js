// The source: the line that has just run, the next, the calls that wait, and the scope of the chosen variable.
import { scopeOf } from "page/model/scope.js";
import { CHARACTER, ROW, wantedRows } from "page/views/drawing.js";
import { colouredLines } from "page/views/syntax.js";

const TOP = ROW + 8;

/** @type {import("page/views/drawing.js").View} */
export const sourceView = {
    id: "source",
    title: "Source",
    isLong: true,
    draw(drawing, scene) {
        const { moment, session, width } = scene;
        const { program, source, next } = moment;
        const shown = source ?? next;
        const file = shown && program.files[shown.file];
        if (!shown || !file?.lines.length)
            return drawing.notice(file ? `${file.name} could not be read.` : "There is no source.");
        const lines = colouredLines(file.lines);
        const waiting = new Set(
            moment
                .frames()
                .slice(0, -1)
                .map(({ activation, pc }) => program.sourceAt(activation.routine, pc))
                .map((place) => (place?.file === shown.file ? place.line : 0)),
        );
        const chosen = session.variable?.file === shown.file ? session.variable : undefined;
        const scope = chosen ? scopeOf(program, chosen) : [];
        const left = 30 + String(lines.length).length * CHARACTER;
        drawing.runs(10, 4, [
            [file.name, "faint"],
            [chosen ? `  ▌scope of ${chosen.name}` : "", "scope-ink"],
        ]);
        for (const row of wantedRows(scene, TOP, lines.length)) {
            const [line, y] = [row + 1, TOP + row * ROW];
            const isCurrent = source?.line === line;
            const isNext = next?.file === shown.file && next.line === line && !moment.isLast;
            if (isCurrent) drawing.band(y, width, moment.effects.errors.length ? "wash-trouble" : "wash-current");
            else if (waiting.has(line)) drawing.band(y, width, "wash-waiting");
            if (scope.some(([first, last]) => first <= line && line <= last))
                drawing.box({ x: left + 5, y, width: 4, height: ROW }, "scope");
            drawing.button(
                `Go to the next step on line ${line}; with Shift, the last`,
                (event) => session.goToLine({ file: shown.file, line }, event.shiftKey ? -1 : 1),
                () => {
                    drawing.box({ x: 0, y, width: left + 4, height: ROW }, "clear");
                    drawing.text(left, y, String(line), "end faint");
                },
            );
            if (isNext) drawing.markNext(y);
            drawing.runs(left + 16, y, lines[row]);
        }
        drawing.reach(0, TOP + lines.length * ROW);
        drawing.focus = { x: 0, y: TOP + (shown.line - 3) * ROW, width: 0, height: 5 * ROW };
    },
};
