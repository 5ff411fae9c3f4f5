// The heap: by address as a strip, and by its pointers as boxes and arrows.
import { heapOf, holesOf } from "page/model/heap.js";
import { granted } from "page/model/history.js";
import { clamp, clipped, counted, pointerText } from "page/model/text.js";
import { MARGIN, ROW } from "page/views/drawing.js";
import { heightOf, HeapLayout } from "page/views/heap_layout.js";

/**
 * @typedef {import("page/views/drawing.js").Drawing} Drawing
 * @typedef {import("page/views/drawing.js").Scene} Scene
 * @typedef {import("page/views/heap_layout.js").Card} Card
 */

const CARD = 158;
const COLUMN = CARD + 46;
const TOP = MARGIN + 4 * ROW + 16;
const MOST_PIECES = 400;

/** @param {Card} card */
function boxOf(card) {
    return { x: MARGIN + card.column * COLUMN, y: TOP + card.y, width: CARD, height: heightOf(card) };
}

/** @param {Drawing} drawing @param {import("page/model/moment.js").Moment} moment @param {number} width */
function drawStrip(drawing, moment, width) {
    const { program, memory, blocks } = moment;
    const { lost, reached } = heapOf(moment);
    const holes = holesOf(moment);
    /** @param {{size: number}[]} pieces @param {string} what */
    const total = (pieces, what) =>
        `${what}: ${counted(pieces.length, "block")}, ${counted(
            pieces.reduce((sum, { size }) => sum + size, 0),
            "byte",
        )}`;
    drawing.legend(MARGIN, 6, [
        ["piece used", total([...reached.keys()], "in use")],
        ["piece hole", total(holes, "free")],
        ["piece lost", total(lost, "leaked")],
    ]);
    const [origin, top] = [program.machine.heapOrg, program.machine.heapPtr].map((variable) =>
        memory.pointer(variable),
    );
    const start = program.isProtected ? (blocks[0]?.address ?? 0) : program.target(origin);
    const last = blocks.at(-1);
    const size = (program.isProtected ? (last ? last.address + granted(last.size) : 0) : program.target(top)) - start;
    const scale = Math.min(width / (size || 1), 6);
    const y = MARGIN + ROW;
    drawing.box({ x: MARGIN, y, width, height: ROW }, "track", 3);
    if (blocks.length > MOST_PIECES) drawing.box({ x: MARGIN, y, width: size * scale, height: ROW }, "piece used");
    /** @type {[{address: number, size: number}[], string][]} */
    const kinds = [
        [blocks.length > MOST_PIECES ? [] : blocks, "used"],
        [holes, "hole"],
        [lost, "lost"],
    ];
    for (const [pieces, style] of kinds)
        for (const piece of pieces.filter((_, i) => i % Math.ceil(pieces.length / MOST_PIECES) === 0))
            drawing.box(
                {
                    x: MARGIN + clamp((piece.address - start) * scale, 0, width),
                    y,
                    width: Math.max(granted(piece.size) * scale, 0.5),
                    height: ROW,
                },
                `piece ${style}`,
            );
    if (program.isProtected) return;
    const x = MARGIN + size * scale;
    drawing.text(MARGIN, y + ROW, `HeapOrg ${pointerText(origin)}`, "small faint");
    drawing.path(`M${x} ${y - 3}v${ROW + 6}`, "now");
    drawing.text(
        clamp(x + 62, MARGIN + 270, MARGIN + width),
        y + ROW,
        `HeapPtr ${pointerText(top)}`,
        "end small faint",
    );
}

/** @param {Drawing} drawing @param {Scene} scene @param {HeapLayout} layout @param {Card} card */
function drawCard(drawing, { moment, session }, layout, card) {
    const box = boxOf(card);
    const { block } = card;
    const drawTitle = () => {
        drawing.box(box, "paper", 5);
        drawing.box({ ...box, height: ROW + 2 }, `title ${card.kind}`, 5);
        drawing.text(box.x + 6, box.y + 1, clipped(card.title, 17), block ? "small" : "strong");
        drawing.text(
            box.x + CARD - 6,
            box.y + 1,
            card.remark,
            card.kind === "lost" ? "end small strong" : "end small faint",
        );
    };
    if (block) {
        const where =
            block.maker && block.step > 0
                ? `, from ${moment.program.lineName(moment.program.sourceAt(block.maker.routine, block.pc))}`
                : "";
        drawing.button(
            `${counted(block.size, "byte")}${where}: go to its ${card.kind === "freed" ? "end" : "allocation"}`,
            () => session.goTo(card.kind === "freed" ? moment.run.stepAt(block.died) : block.step),
            drawTitle,
        );
    } else drawTitle();
    card.fields.forEach(({ name, value, place, target }, i) => {
        const y = box.y + 2 + (i + 1) * ROW;
        const isWritten = place && moment.effects.hasWritten(place.address, place.type.size);
        const text = target && layout.placed.has(target) ? "" : value;
        drawing.box({ ...box, y, height: ROW }, isWritten ? "cell wash-current" : "cell");
        drawing.text(box.x + 6, y, clipped(name, Math.max(16 - text.length, 4)), "faint");
        drawing.text(box.x + CARD - 6, y, text, "end");
        if (isWritten && (block || !drawing.focus)) drawing.focus = box;
    });
    drawing.box(box, `outline ${card.kind}`, 5);
}

/**
 * Arrows keep to the gaps between the columns and the rows.
 * @param {Drawing} drawing
 * @param {Card} from
 * @param {number} field
 * @param {Card} to
 * @param {number} lane
 */
function drawPointer(drawing, from, field, to, lane) {
    const [source, target] = [boxOf(from), boxOf(to)];
    const y = source.y + 2 + (field + 1.5) * ROW;
    const colour = to.kind === "freed" ? "dangling" : from.block ? "pointer" : "control";
    const out = source.x + CARD + 8 + 5 * (lane % 5);
    const entry = target.y + 12;
    /** @type {import("page/views/drawing.js").Point[]} */
    const start = [
        [source.x + CARD - 12, y],
        [out, y],
    ];
    if (to.column === from.column + 1) return drawing.arrow([...start, [out, entry], [target.x, entry]], colour);
    const shift = (lane + from.column) % 3;
    const [above, middle] = [target.y - 14 - 5 * shift, target.x + CARD / 2 + 14 * shift];
    drawing.arrow([...start, [out, above], [middle, above], [middle, target.y]], colour);
}

/** @type {import("page/views/drawing.js").View} */
export const heapView = {
    id: "heap",
    title: "Heap",
    isOffered: (run) => run.history.blocks.length > 0,
    draw(drawing, scene) {
        const { moment } = scene;
        const columns = Math.max(Math.floor((scene.width - MARGIN) / COLUMN) - 1, 3);
        drawStrip(drawing, moment, columns * COLUMN + CARD);
        const layout = new HeapLayout(moment, columns);
        for (const card of layout.cards) drawCard(drawing, scene, layout, card);
        const lanes = layout.cards.map(() => 0).concat(0);
        for (const card of layout.cards)
            card.fields.forEach(({ target }, field) => {
                const to = target && layout.placed.get(target);
                if (to) drawPointer(drawing, card, field, to, lanes[card.column]++);
            });
        drawing.reach(MARGIN + (columns + 1) * COLUMN - 10, 0);
        const left =
            moment.blocks.length - layout.cards.filter(({ kind }) => kind === "used" || kind === "lost").length;
        if (left > 0)
            drawing.text(
                MARGIN + COLUMN,
                TOP + layout.bottom,
                `and ${counted(left, "more block")}, not drawn`,
                "faint",
            );
    },
};
