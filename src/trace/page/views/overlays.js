// The overlay buffer as the ring that it is, with its probation area; and each overlay's record.
import { overlaysOf } from "page/model/managers.js";
import { clipped, counted, hex } from "page/model/text.js";
import { MARGIN, ROW } from "page/views/drawing.js";

/**
 * @typedef {import("page/views/drawing.js").Drawing} Drawing
 * @typedef {import("page/model/moment.js").Moment} Moment
 */

const CENTRE = { x: 380, y: 225 };
const [INNER, OUTER] = [78, 145];
const TABLE = CENTRE.y + OUTER + 50;
const PARAGRAPH = 16;

/**
 * Clockwise from the top.
 * @param {number} turns
 * @param {number} radius
 * @returns {import("page/views/drawing.js").Point}
 */
function pointAt(turns, radius) {
    const angle = 2 * Math.PI * turns;
    return [Math.round(CENTRE.x + radius * Math.sin(angle)), Math.round(CENTRE.y - radius * Math.cos(angle))];
}

/**
 * In two halves, since one arc cannot close.
 * @param {number} from
 * @param {number} to
 * @param {number} inner
 * @param {number} outer
 */
function sector(from, to, inner, outer) {
    /** @param {number} turns @param {number} radius @param {number} sweep */
    const arc = (turns, radius, sweep) => `A${radius} ${radius} 0 0 ${sweep} ${pointAt(turns, radius).join(" ")}`;
    const half = (from + to) / 2;
    return (
        `M${pointAt(from, outer).join(" ")}${arc(half, outer, 1)}${arc(to, outer, 1)}` +
        `L${pointAt(to, inner).join(" ")}${arc(half, inner, 0)}${arc(from, inner, 0)}Z`
    );
}

/** @param {ReturnType<typeof overlaysOf>[number]} overlay */
function conditionOf({ segment, isOnProbation, isReprieved }) {
    if (!segment) return ["on disk", "hole"];
    if (isReprieved) return ["reprieved", "reprieved"];
    return isOnProbation ? ["on probation", "lost"] : ["loaded", "used"];
}

/** @param {Moment} moment */
function runningUnit({ top, program }) {
    return top && program.routines[top.routine].unit;
}

/** @param {Drawing} drawing @param {Moment} moment @param {import("page/model/state.js").Ring} ring */
function drawRing(drawing, moment, ring) {
    const { units } = moment.run.trace;
    const size = Math.max(ring.end - ring.origin, 1);
    drawing.path(sector(0, 1, INNER, OUTER), "track");
    for (const overlay of overlaysOf(moment.state).filter(({ segment }) => segment)) {
        const from = (overlay.segment - ring.origin) / size;
        const share = overlay.paragraphs / size;
        drawing.path(sector(from, from + share, INNER, OUTER), `piece ${conditionOf(overlay)[1]}`);
        const [x, y] = pointAt(from + share / 2, (INNER + OUTER) / 2);
        if (share > 0.04)
            drawing.text(
                x,
                y - ROW / 2,
                clipped(units[overlay.unit].name, 8),
                overlay.unit === runningUnit(moment) ? "middle strong" : "middle",
            );
    }
    const next = (ring.next - ring.origin) / size;
    if (ring.retry)
        drawing.path(sector(next, next + Math.min(ring.retry / size, 1), OUTER + 4, OUTER + 12), "probation");
    drawing.arrow([pointAt(next, OUTER + 38), pointAt(next, OUTER)], "control");
    const [x, y] = pointAt(next, OUTER + 38);
    const isLeft = next % 1 > 0.5;
    [`OvrHeapPtr ${hex(ring.next, 4)}`, "the next load"].forEach((text, i) =>
        drawing.text(x + (isLeft ? -10 : 10), y + 16 * i - ROW + 3, text, isLeft ? "end small accent" : "small accent"),
    );
    drawing.path(`M${CENTRE.x} ${CENTRE.y - OUTER}v${OUTER - INNER + 8}`, "edge");
    const facts = [
        `OvrHeapOrg ${hex(ring.origin, 4)}`,
        `OvrHeapEnd ${hex(ring.end, 4)}`,
        counted(size * PARAGRAPH, "byte"),
        `retry ${ring.retry * PARAGRAPH}`,
    ];
    facts.forEach((fact, i) => drawing.text(CENTRE.x, CENTRE.y - 40 + 18 * i, fact, "middle small faint"));
}

/** @param {Drawing} drawing @param {Moment} moment */
function drawTable(drawing, moment) {
    const { units } = moment.run.trace;
    const active = new Set(
        moment.allFrames().map(({ activation }) => moment.program.routines[activation.routine].unit),
    );
    /** @param {(string | number)[]} cells */
    const line = ([name, state, place, ...counts]) =>
        String(name).padEnd(16) +
        String(state).padEnd(22) +
        place +
        counts.map((count) => String(count).padStart(9)).join("");
    drawing.text(MARGIN + 24, TABLE, line(["oldest first", "state", "segment", "bytes", "loads", "dropped"]), "faint");
    overlaysOf(moment.state).forEach((overlay, i) => {
        const top = TABLE + (i + 1) * ROW;
        const [state, style] = conditionOf(overlay);
        const { unit, segment, loads, evictions } = overlay;
        if (unit === runningUnit(moment)) drawing.band(top, 0, "wash-current");
        drawing.box({ x: MARGIN, y: top + 5, width: 16, height: 12 }, `piece ${style}`, 2);
        drawing.text(
            MARGIN + 24,
            top,
            line([
                clipped(units[unit].name, 15),
                state + (active.has(unit) ? ", active" : ""),
                (segment ? hex(segment, 4) : "").padStart(7),
                units[unit].size,
                loads,
                evictions,
            ]),
        );
    });
}

/** @type {import("page/views/drawing.js").View} */
export const overlaysView = {
    id: "overlays",
    title: "Overlays",
    isOffered: (run) => run.trace.units.some((unit) => unit.overlaid),
    draw(drawing, { moment }) {
        const { ring } = moment.state;
        if (!ring) return drawing.notice("The overlay manager has not started.");
        drawing.legend(MARGIN, 6, [
            ["piece used", "loaded"],
            ["piece lost", "on probation"],
            ["piece reprieved", "reprieved"],
            ["track", "free"],
            ["probation", "probation area"],
        ]);
        drawRing(drawing, moment, ring);
        drawTable(drawing, moment);
        drawing.reach(2 * CENTRE.x + 40, 0);
    },
};
