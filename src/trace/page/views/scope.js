// Each variable's scope, which is a part of the text, beside its lifetime, which is a part of the run.
import { scopeOf, visibility } from "page/model/scope.js";
import { clipped, grouped } from "page/model/text.js";
import { CHARACTER, MARGIN, ROW, wantedRows } from "page/views/drawing.js";

/**
 * @typedef {import("page/model/history.js").Activation} Activation
 * @typedef {import("page/model/run.js").Run} Run
 * @typedef {{variable: TraceVariable, owner: Activation | null, exists: boolean}} Row
 * @typedef {{x: number, width: number}} Track
 */

/** A lifetime is sampled at this many steps. */
const SAMPLES = 300;
const TOP = 3 * ROW + 8;
const NEWEST_RECORDS = 40;

/** @param {Run} run */
function sampledSteps({ steps }) {
    const count = Math.min(steps + 1, SAMPLES);
    return Array.from({ length: count }, (_, i) => Math.round((i * steps) / (count - 1 || 1)));
}

/** By routine: whether it has an activation at each sample. @type {WeakMap<Run, Uint8Array[]>} */
const activities = new WeakMap();

/** @param {Run} run */
function activityOf(run) {
    let activity = activities.get(run);
    if (activity) return activity;
    const { length } = sampledSteps(run);
    activity = run.program.routines.map(() => new Uint8Array(length));
    /** @param {number} step */
    const sampleOf = (step) => Math.round((Math.max(Math.min(step, run.steps), 0) * (length - 1)) / (run.steps || 1));
    for (const { routine, start, end } of run.history.rows)
        activity[routine].fill(1, sampleOf(start), sampleOf(end) + 1);
    activities.set(run, activity);
    return activity;
}

/**
 * The variables of the file in sight; those of a routine come once for each of its activations.
 * @param {import("page/model/moment.js").Moment} moment
 * @param {number} file
 * @returns {Row[]}
 */
function rowsOf(moment, file) {
    const active = Map.groupBy(
        moment.allFrames().map(({ activation }) => activation),
        ({ routine }) => routine,
    );
    return moment.run.trace.variables
        .filter(
            (variable) =>
                variable.file === file && variable.line && variable.kind !== "result" && variable.kind !== "hidden",
        )
        .sort((a, b) => a.line - b.line)
        .flatMap(
            /** @returns {Row[]} */ (variable) => {
                const owners =
                    variable.segment === null ? active.get(variable.routine)?.slice(-NEWEST_RECORDS) : [null];
                return (
                    owners?.map((owner) => ({ variable, owner, exists: true })) ?? [
                        { variable, owner: null, exists: false },
                    ]
                );
            },
        );
}

/** The runs of true values, each as its first index and the one after it. @param {boolean[]} flags */
function spansOf(flags) {
    return flags.flatMap((flag, i) => (flag && !flags[i - 1] ? [[i, [...flags, false].indexOf(false, i)]] : []));
}

/**
 * @param {import("page/views/drawing.js").Drawing} drawing
 * @param {import("page/views/drawing.js").Scene} scene
 * @param {{text: Track, time: Track, lines: number}} columns with the number of lines in the text
 * @param {Row} row
 * @param {number} y
 */
function drawRow(drawing, { moment, session, width }, { text, time, lines }, { variable, owner, exists }, y) {
    const { run, program } = moment;
    const steps = sampledSteps(run);
    /** @param {Track} track @param {number[][]} spans @param {number} whole @param {string} style */
    const drawSpans = (track, spans, whole, style) => {
        for (const [start, end] of spans) {
            const x = track.x + (track.width * start) / whole;
            const length = Math.max((track.width * (end - start)) / whole, 1);
            drawing.box({ x, y: y + 5, width: length, height: ROW - 10 }, style, 2);
        }
    };
    const lives = steps.map((step, i) =>
        owner ? owner.start <= step && step <= owner.end : exists || !!activityOf(run)[variable.routine][i],
    );
    const isVisibleAt = visibility(run, variable, owner);
    const ranges = scopeOf(program, variable);
    const home = owner ? moment.history.label(owner) : program.routines[variable.routine]?.name;
    const room = Math.floor((text.x - MARGIN) / CHARACTER) - 1;
    const name = clipped(variable.name, room);
    const hint = `${variable.name}: lines ${ranges.map((range) => range.join(" to ")).join(", ")}`;
    const lineSpans = ranges.map(([first, last]) => [first - 1, last]);
    const named = steps.map((step, i) => lives[i] && isVisibleAt(step));
    const draw = () => {
        drawing.runs(MARGIN, y, [
            [name, exists ? "strong" : "faint"],
            [clipped(home ? ` of ${home}` : "", room - name.length), "faint"],
        ]);
        for (const track of [text, time]) drawSpans(track, [[0, 1]], 1, "track");
        drawSpans(text, lineSpans, lines, "scope");
        drawSpans(time, spansOf(lives), steps.length, "node active");
        drawSpans(time, spansOf(named), steps.length, "scope");
    };
    if (variable === session.variable) drawing.band(y, width, "wash-current");
    drawing.button(hint, () => session.choose(variable, undefined), draw);
}

/** @type {import("page/views/drawing.js").View} */
export const scopeView = {
    id: "scope",
    title: "Scope",
    isLong: true,
    draw(drawing, scene) {
        const { moment } = scene;
        const { run, program } = moment;
        const place = moment.source ?? moment.next;
        const rows = place ? rowsOf(moment, place.file) : [];
        if (!place || !rows.length) return drawing.notice("This file declares no variables.");
        const lines = program.files[place.file].lines.length || 1;
        const text = { x: Math.round(scene.width * 0.34), width: Math.round(scene.width * 0.24) };
        const time = { x: text.x + text.width + 28, width: scene.width - text.x - text.width - 32 - MARGIN };
        drawing.legend(MARGIN, 6, [
            ["scope", "its name can be used"],
            ["node active", "it exists, but cannot be named"],
        ]);
        drawing.text(text.x, TOP - 2 * ROW, "Scope: in the text", "strong");
        drawing.text(time.x, TOP - 2 * ROW, "Lifetime: in the run", "strong");
        for (const [{ x, width }, first, last] of /** @type {const} */ ([
            [text, "line 1", lines],
            [time, `step ${grouped(run.numberOf(0))}`, run.numberOf(run.steps)],
        ])) {
            drawing.text(x, TOP - ROW, first, "small faint");
            drawing.text(x + width, TOP - ROW, grouped(last), "end small faint");
        }
        for (const row of wantedRows(scene, TOP, rows.length))
            drawRow(drawing, scene, { text, time, lines }, rows[row], TOP + row * ROW);
        const bottom = TOP + rows.length * ROW;
        for (const x of [
            text.x + (text.width * (place.line - 0.5)) / lines,
            time.x + (time.width * (moment.step + 0.5)) / (run.steps + 1),
        ])
            drawing.path(`M${x} ${Math.max(TOP, scene.top)}V${Math.min(bottom, scene.bottom)}`, "now");
        drawing.reach(0, bottom);
    },
};
