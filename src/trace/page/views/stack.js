// The stack as activation records, growing downwards as its addresses do, with the display and the registers.
import { expressionStack } from "page/model/instructions.js";
import { clipped, counted, hex, segmented } from "page/model/text.js";
import { CHARACTER, MARGIN, ROW } from "page/views/drawing.js";
import { displayRows, globalRows, recordRows, VALUE_ROOM } from "page/views/record.js";

/**
 * @typedef {import("page/views/drawing.js").Drawing} Drawing
 * @typedef {import("page/views/drawing.js").Scene} Scene
 * @typedef {import("page/model/history.js").Activation} Activation
 * @typedef {import("page/model/moment.js").Moment} Moment
 * @typedef {import("page/views/record.js").Row} Row
 */

const DISPLAY_WIDTH = 112;
const X = { left: 186, role: 194, name: 278, pair: 482, value: 490, right: 490 + VALUE_ROOM * CHARACTER + 14 };
const NAME_ROOM = 14;
const GAP = 10;
const [OLDEST_SHOWN, NEWEST_SHOWN] = [3, 20];

/**
 * @param {Drawing} drawing
 * @param {Scene} scene
 * @param {Row} row
 * @param {number} y
 * @param {number} base of its segment
 */
function drawRow(drawing, { moment, session }, row, y, base) {
    const { variable, role } = row;
    const box = { x: X.name - 6, y, width: X.right - X.name + 6, height: ROW };
    const isWritten = moment.effects.hasWritten(row.address, row.size);
    const draw = () => {
        drawing.box(
            box,
            isWritten
                ? "cell wash-current"
                : role === "links"
                  ? "cell wash-links"
                  : role === "expression"
                    ? "cell wash-new"
                    : "cell",
        );
        const room = row.pair ? NAME_ROOM + 10 - row.pair.length : NAME_ROOM + 10;
        drawing.text(
            X.name,
            y,
            clipped(row.name, room),
            !variable ? "faint" : variable === session.variable ? "strong scope-ink" : "strong",
        );
        if (row.continues) drawing.path(`M${box.x + 1} ${y}h${box.width - 2}`, isWritten ? "seam written" : "seam");
        if (row.pair) drawing.text(X.pair - 4, y, row.pair, "end small faint");
        drawing.path(`M${X.pair + 1} ${y}v${ROW}`, "rule");
        drawing.text(X.value, y, row.value, row.value.endsWith(", dangling") ? "trouble" : "");
    };
    if (isWritten && variable) drawing.also = box;
    if (variable)
        drawing.button(
            `${row.name}: ${moment.program.types[variable.type].name}`,
            () => session.choose(variable, row.address),
            draw,
        );
    else draw();
    if (!row.continues && row.address >= base && row.address < base + 0x10000)
        drawing.text(X.left - 5, y, hex(row.address - base, 4), "end small faint");
}

/**
 * Returns its bottom.
 * @param {Drawing} drawing
 * @param {Scene} scene
 * @param {{title: string, remark: string, rows: Row[], segment: number, isRunning: boolean}} record
 * @param {number} top
 */
function drawRecord(drawing, scene, { title, remark, rows, segment, isRunning }, top) {
    const box = { x: X.left, y: top, width: X.right - X.left, height: (rows.length + 1) * ROW + 2 };
    drawing.box(box, "paper", 5);
    drawing.box({ ...box, height: ROW + 2 }, isRunning ? "title-running" : "title", 5);
    drawing.text(X.role, top + 1, clipped(title, 60 - remark.length), isRunning ? "strong inverse" : "strong");
    drawing.text(X.right - 8, top + 1, remark, isRunning ? "end small inverse" : "end small faint");
    rows.forEach((row, i) => {
        const y = top + 2 + (i + 1) * ROW;
        if (row.role !== rows[i - 1]?.role) drawing.text(X.role, y, row.role, "small faint");
        drawRow(drawing, scene, row, y, scene.moment.program.linear(segment, 0));
    });
    drawing.box(box, isRunning ? "outline running" : "outline", 5);
    return top + box.height;
}

/** @param {Drawing} drawing @param {string} name @param {string} value @param {number} y */
function drawRegister(drawing, name, value, y) {
    drawing.box({ x: MARGIN, y, width: DISPLAY_WIDTH, height: ROW }, "cell");
    drawing.text(MARGIN + 6, y, name, "strong");
    drawing.text(MARGIN + DISPLAY_WIDTH - 6, y, value, "end small");
}

/**
 * Draws them so that they end at `bottom`, if there is room.
 * @param {Drawing} drawing
 * @param {Scene} scene
 * @param {Map<Activation | null, number>} tops
 * @param {number} bottom
 */
function drawRegisters(drawing, { moment }, tops, bottom) {
    const { program, state } = moment;
    const display = [
        { level: 0, activation: null, value: segmented(program.machine.dataSegment, 0) },
        ...displayRows(moment),
    ];
    let y = Math.max(bottom - (display.length + 6) * ROW - GAP, MARGIN + ROW);
    drawing.text(MARGIN, y, "display", "small faint");
    for (const [i, { level, activation, value }] of display.entries()) {
        drawRegister(drawing, `D${level}`, value, (y += ROW));
        const target = tops.get(activation);
        const lane = MARGIN + DISPLAY_WIDTH + 8 + (14 * i) / display.length;
        if (target !== undefined)
            drawing.arrow(
                [
                    [MARGIN + DISPLAY_WIDTH, y + ROW / 2],
                    [lane, y + ROW / 2],
                    [lane, target + 12],
                    [X.left, target + 12],
                ],
                "display",
            );
    }
    const { top, used } = state.stack;
    if (!top) return;
    const segment = moment.stackSegmentOf(top);
    const bp = top.bp - program.linear(segment, 0);
    const depth = expressionStack(moment).length;
    drawing.text(MARGIN, (y += ROW + GAP), "registers", "small faint");
    const registers = [
        ["F", segmented(segment, bp)],
        ["SP", segmented(segment, bp - used)],
        ["G", "0"],
        ["S", String(depth)],
    ];
    for (const [name, value] of registers) drawRegister(drawing, name, value, (y += ROW));
}

/**
 * Points at the rows of the running record that the registers stand for.
 * @param {Drawing} drawing
 * @param {Row[]} rows
 * @param {number} top
 */
function markRegisters(drawing, rows, top) {
    const inMemory = rows.findLastIndex(({ role }) => role !== "expression");
    const control = rows.findIndex(({ name }) => name === "control link");
    /** @type {[string, number][]} */
    const marks = [
        ["F", control],
        ["SP", inMemory],
        ["G", inMemory + 1],
        ["S", Math.max(rows.length - 1, inMemory + 1)],
    ];
    for (const [row, names] of Map.groupBy(marks, ([, at]) => at)) {
        const text = `◂ ${names.map(([name]) => name).join(", ")}`;
        drawing.text(X.right + 54, top + 2 + (row + 1) * ROW, text, "strong accent");
    }
}

/**
 * The oldest and the newest frames, and those of the display; each with the number that are left out before it.
 * @param {Moment} moment
 */
function framesShown(moment) {
    const enclosing = displayRows(moment).map(({ activation }) => activation);
    // A process's static chain may lead into the stacks of its ancestors.
    const foreign = moment
        .allFrames()
        .filter(({ activation }) => activation.process !== moment.state.process && enclosing.includes(activation));
    const all = [...foreign, ...moment.frames()];
    const kept = [...all.keys()].filter(
        (i) => i < OLDEST_SHOWN || i >= all.length - NEWEST_SHOWN || enclosing.includes(all[i].activation),
    );
    return kept.map((index, i) => ({ frame: all[index], skipped: i ? index - kept[i - 1] - 1 : 0 }));
}

/** @param {Moment} moment @param {Activation} activation @param {Activation | undefined} above it in the picture */
function remarkOn({ program, state }, activation, above) {
    const { level, main } = program.routines[activation.routine];
    const beginsStack = activation.process !== above?.process && state.passports.length > 1;
    const process = beginsStack ? `process ${state.passports[activation.process]?.number}, ` : "";
    return `${process}${main ? "main program, " : ""}level ${level}`;
}

/**
 * From a record's links to the records that they lead to.
 * @param {Drawing} drawing
 * @param {Row[]} rows
 * @param {number} top
 * @param {Map<Activation | null, number>} tops
 * @param {{control: number, static: number}} lanes that keep the arrows of neighbours apart
 */
function drawLinks(drawing, rows, top, tops, lanes) {
    rows.forEach(({ link, name }, row) => {
        const target = link ? tops.get(link) : undefined;
        if (target === undefined) return;
        const isStatic = name === "static link";
        const lane = X.right + (isStatic ? 36 + 6 * lanes.static : 16 + 9 * lanes.control);
        const [from, to] = [top + 2 + (row + 1.5) * ROW, target + (isStatic ? 7 : 17)];
        drawing.arrow(
            [
                [X.right - 9, from],
                [lane, from],
                [lane, to],
                [X.right, to],
            ],
            isStatic ? "static" : "control",
        );
    });
}

/** @type {import("page/views/drawing.js").View} */
export const stackView = {
    id: "stack",
    title: "Stack",
    draw(drawing, scene) {
        const { moment } = scene;
        const { program, history, state } = moment;
        drawing.legend(X.left, 6, [
            ["head control", "control link"],
            ["head static", "static link"],
            ["cell wash-current", "just written"],
        ]);
        /** @type {Map<Activation | null, number>} */
        const tops = new Map([[null, MARGIN + ROW]]);
        const globals = {
            title: "Globals",
            remark: "level 0",
            rows: globalRows(scene),
            segment: program.machine.dataSegment,
            isRunning: false,
        };
        let y = drawRecord(drawing, scene, globals, MARGIN + ROW) + 2 * GAP;
        const frames = framesShown(moment);
        frames.forEach(({ frame, skipped }, i) => {
            if (skipped) {
                drawing.text(X.role, y, `⋮ ${counted(skipped, "more record")}`, "faint");
                y += ROW + GAP;
            }
            const { activation } = frame;
            const isRunning = i === frames.length - 1;
            const rows = recordRows(scene, frame);
            if (isRunning && !state.stack.values.length)
                rows.push({ role: "expression", name: "empty", value: "", address: NaN, size: 0 });
            const remark = remarkOn(moment, activation, frames[i - 1]?.frame.activation);
            const segment = moment.stackSegmentOf(activation);
            const top = y;
            tops.set(activation, top);
            y =
                GAP +
                drawRecord(drawing, scene, { title: history.label(activation), remark, rows, segment, isRunning }, top);
            drawLinks(drawing, rows, top, tops, {
                control: i % 2,
                static: program.routines[activation.routine].level % 3,
            });
            if (isRunning) markRegisters(drawing, rows, top);
            drawing.focus = { x: 0, y: top, width: 0, height: y - top };
        });
        drawing.reach(X.right + 54 + 7 * CHARACTER, y);
        drawRegisters(drawing, scene, tops, y - GAP);
    },
};
