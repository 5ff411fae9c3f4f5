// The tree of stacks: each process's passport with its records, below the one that started it; and the queues.
import { placesAt } from "page/model/heap.js";
import { clipped, counted, hex } from "page/model/text.js";
import { MARGIN, ROW, widthOf } from "page/views/drawing.js";

/**
 * @typedef {import("page/views/drawing.js").Drawing} Drawing
 * @typedef {import("page/model/moment.js").Moment} Moment
 */

const [CARD, GAP, LEVEL_GAP] = [250, 24, 22];
const ROOM = 28;
const [MOST_FRAMES, MOST_PROCESSES, MOST_QUEUES] = [5, 120, 60];

/**
 * Returns its height.
 * @param {Drawing} drawing
 * @param {Moment} moment
 * @param {number} number
 * @param {number} x
 * @param {number} y
 */
function drawProcess(drawing, moment, number, x, y) {
    const { program, history, state } = moment;
    const { number: known, name, state: condition, priority, segment, size, awaited } = state.passports[number];
    const frames = moment.frames(number).filter(({ activation }) => history.shown(activation) === activation);
    const top = state.stacks[number]?.top;
    const base = program.linear(segment, 0);
    const isRunning = condition === "running";
    const registers = top
        ? `SS ${hex(segment, 4)}  F ${hex(top.bp - base, 4)}  SP ${hex(top.bp - base - state.stacks[number].used, 4)}`
        : "its stack is gone";
    const records = frames.slice(-MOST_FRAMES).map(({ activation, pc }) => {
        const line = `line ${program.sourceAt(activation.routine, pc)?.line ?? "?"}`;
        return [clipped(history.label(activation), ROOM - line.length - 1), line];
    });
    if (frames.length > MOST_FRAMES) records[0] = [`⋮ ${counted(frames.length - MOST_FRAMES + 1, "more record")}`, ""];
    const box = { x, y, width: CARD, height: (3 + records.length + (awaited ? 1 : 0)) * ROW + 2 };
    const ink = isRunning ? "inverse" : "";
    drawing.box(box, "paper", 5);
    drawing.box({ ...box, height: ROW + 2 }, isRunning ? "title-running" : awaited ? "title lost" : "title", 5);
    drawing.text(x + 8, y + 1, clipped(`${known} ${name}`, ROOM - 7), `strong ${ink}`);
    drawing.text(x + CARD - 8, y + 1, condition, `end small ${ink}`);
    drawing.text(x + 8, y + ROW + 2, `priority ${priority}, ${counted(size, "byte")}`, "small faint");
    drawing.text(x + 8, y + 2 * ROW - 3, registers, "small faint");
    if (awaited) drawing.text(x + 8, y + box.height - ROW, clipped(`waits for ${awaited}`, ROOM + 5), "small trouble");
    records.forEach(([label, line], i) => {
        const rowTop = y + 2 + (i + 3) * ROW;
        drawing.box({ ...box, y: rowTop, height: ROW }, "cell");
        drawing.text(x + 8, rowTop, label);
        drawing.text(x + CARD - 8, rowTop, line, "end small faint");
    });
    drawing.box(box, isRunning ? "outline running" : "outline", 5);
    if (number === state.process) drawing.focus = box;
    return box.height;
}

/**
 * Draws a process, and its children in rows below it. Those that have children have a row to themselves. Returns the
 * bottom.
 * @param {Drawing} drawing
 * @param {Moment} moment
 * @param {Map<number, number[]>} family
 * @param {number} number
 * @param {{x: number, y: number, right: number}} place
 */
function drawFamily(drawing, moment, family, number, { x, y, right }) {
    const start = y + drawProcess(drawing, moment, number, x, y);
    let [left, top, bottom] = [Infinity, 0, start];
    for (const child of family.get(number) ?? []) {
        if (left + CARD > right || family.has(child)) [left, top] = [x + 2 * GAP - 8, bottom + LEVEL_GAP];
        const above = top - LEVEL_GAP / 2;
        drawing.path(`M${x + 18} ${start}V${above}H${left + 30}V${top}`, "edge active");
        bottom = Math.max(bottom, drawFamily(drawing, moment, family, child, { x: left, y: top, right }));
        left = family.has(child) ? Infinity : left + CARD + GAP / 2;
    }
    return bottom;
}

/** @param {Drawing} drawing @param {Moment} moment @param {number} top */
function drawQueues(drawing, moment, top) {
    const { state, before, memory } = moment;
    const all = [...state.queues]
        .sort(([a], [b]) => a - b)
        .filter(([address, { waiters }]) => waiters.length || placesAt(moment, address).length);
    const rows = (
        all.length > MOST_QUEUES ? all.filter(([, { waiters }]) => waiters.length).slice(0, MOST_QUEUES) : all
    ).map(([address, queue]) => ({
        address,
        queue,
        rest: queue.kind === "semaphore" ? ` = ${memory.word(address)}` : `, ${queue.kind}`,
    }));
    if (rows.length) drawing.text(MARGIN, top, "queues", "small faint");
    const width = Math.max(0, ...rows.map(({ queue, rest }) => widthOf(queue.name + rest))) + 30;
    rows.forEach(({ address, queue: { name, waiters: queue }, rest }, i) => {
        const y = top + ROW + i * (ROW + 5);
        const isSame = state.queues.get(address) === before.queues.get(address);
        drawing.box({ x: MARGIN, y, width, height: ROW }, isSame ? "cell" : "cell wash-current", 4);
        drawing.runs(MARGIN + 8, y, [
            [name, "strong"],
            [rest, ""],
        ]);
        let x = MARGIN + width;
        for (const waiter of queue.slice(0, 8)) {
            const label = clipped(`${state.passports[waiter]?.number} ${state.passports[waiter]?.name}`, ROOM);
            drawing.box({ x: x + 26, y, width: widthOf(label) + 26, height: ROW }, "piece lost", 4);
            drawing.text(x + 34, y, label);
            drawing.arrow(
                [
                    [x - 8, y + ROW / 2],
                    [x + 26, y + ROW / 2],
                ],
                "pointer",
            );
            x += widthOf(label) + 52;
        }
        if (queue.length > 8) drawing.text(x + 8, y, `and ${queue.length - 8} more`, "faint");
    });
}

/** @type {import("page/views/drawing.js").View} */
export const processesView = {
    id: "processes",
    title: "Processes",
    isOffered: (run) => run.last.passports.length > 1,
    draw(drawing, { moment, width }) {
        const { passports } = moment.state;
        if (!passports[0]) return drawing.notice("No process has been started yet.");
        const all = passports.flatMap((_, number) => (number ? [number] : []));
        const shown =
            all.length > MOST_PROCESSES
                ? all.filter((number) => passports[number].state !== "done").slice(0, MOST_PROCESSES)
                : all;
        const family = Map.groupBy(shown, (number) =>
            shown.includes(passports[number].parent) ? passports[number].parent : 0,
        );
        const right = Math.max(width, MARGIN + 2 * GAP + 3 * (CARD + GAP / 2));
        const bottom = drawFamily(drawing, moment, family, 0, { x: MARGIN, y: MARGIN, right });
        if (shown.length < all.length)
            drawing.text(MARGIN, bottom, `and ${all.length - shown.length} more, not drawn`, "faint");
        drawQueues(drawing, moment, bottom + ROW);
    },
};
