// The P-code of the routine that has just run, with the instructions of this step marked.
import { executedInstruction } from "page/model/instructions.js";
import { CHARACTER, ROW, wantedRows } from "page/views/drawing.js";
import { withoutTabs } from "page/views/syntax.js";

const TOP = ROW + 8;

/** A source line's first instruction comes twice: the first time for the line. @param {TraceRoutine} routine */
function rowsOf({ code }) {
    return code.flatMap((instruction, i) => [
        ...(instruction.line !== code[i - 1]?.line ? [{ instruction, isSource: true }] : []),
        { instruction, isSource: false },
    ]);
}

/** @type {import("page/views/drawing.js").View} */
export const pcodeView = {
    id: "pcode",
    title: "P-code",
    isLong: true,
    draw(drawing, scene) {
        const { moment, width } = scene;
        const { program, effects, state } = moment;
        const executed = executedInstruction(moment);
        const number = executed?.routine ?? moment.top?.routine ?? -1;
        const routine = program.routines[number];
        if (!routine?.code.length) return drawing.notice("There is no P-code to show here.");
        const done = effects.statements
            .filter(({ activation }) => activation.routine === number)
            .flatMap(({ pc }) => program.statementAt(number, pc));
        done.length = executed ? done.lastIndexOf(executed.instruction) + 1 : 0;
        const next =
            state.stack.top?.routine === number && !moment.isLast
                ? program.statementAt(number, state.stack.pc)[state.stack.values.length]
                : undefined;
        const rows = rowsOf(routine);
        drawing.text(10, 4, `${routine.name}: level ${routine.level}, ${routine.far ? "far" : "near"}`, "faint");
        for (const row of wantedRows(scene, TOP, rows.length)) {
            const { instruction, isSource } = rows[row];
            const y = TOP + row * ROW;
            if (isSource) {
                const text = program.files[instruction.file]?.lines[instruction.line - 1] ?? "";
                drawing.text(10, y, `${instruction.line}: ${withoutTabs(text).trim()}`, "comment");
                continue;
            }
            if (done.includes(instruction)) drawing.band(y, width, "wash-current");
            if (instruction === next) drawing.markNext(y);
            drawing.text(22 + 4 * CHARACTER, y, String(instruction.pc), "end faint");
            const style = instruction === executed?.instruction ? "strong" : "";
            drawing.runs(36 + 4 * CHARACTER, y, [
                [instruction.text.padEnd(25), style],
                [` ${instruction.remark}`, "number"],
            ]);
        }
        drawing.reach(0, TOP + rows.length * ROW);
        const row = rows.findLastIndex(({ instruction }) => instruction === (executed?.instruction ?? next));
        drawing.focus = { x: 0, y: TOP + (row - 3) * ROW, width: 0, height: 6 * ROW };
    },
};
