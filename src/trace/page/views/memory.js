// The memory map, and beside it the bytes around one address, with all the names that they have.
import { contentsOf, nearHeapOf, placesAt } from "page/model/heap.js";
import { linksIn, narrowed, overlaps } from "page/model/places.js";
import { clipped, grouped, hex, pointerText, segmented } from "page/model/text.js";
import { valueText } from "page/model/values.js";
import { CHARACTER, MARGIN, ROW } from "page/views/drawing.js";

/**
 * @typedef {import("page/views/drawing.js").Drawing} Drawing
 * @typedef {import("page/views/drawing.js").Scene} Scene
 * @typedef {import("page/model/moment.js").Moment} Moment
 * @typedef {import("page/model/values.js").Place & {style?: string}} Extent
 */

const MAP = { scale: MARGIN, x: MARGIN + 44, width: 204, most: 22 };
const DUMP = { x: 284, cells: 284 + 10 * CHARACTER, cell: 31, columns: 16, rows: 8, lane: 17 };
const ROOM = 60;

/**
 * The address that the user chose; or else what the step did to a variable, to the screen or to anything.
 * @param {Pick<Scene, "moment" | "session">} scene
 */
export function addressInFocus({ moment, session }) {
    const { program, effects } = moment;
    const own = moment.slots.filter((slot) => !program.isStandard(slot.variable));
    const writes = effects.writes.slice(-64);
    const named = writes.findLast(
        ({ address }) => moment.blockAt(address) || own.some((slot) => overlaps(slot, address)),
    );
    const overrun = effects.overruns[0]?.element;
    const stray = writes.length === 1 ? writes[0].address : undefined;
    return (
        session.address ??
        overrun ??
        named?.address ??
        stray ??
        own[0]?.address ??
        program.linear(program.machine.dataSegment, 0)
    );
}

/** @param {Drawing} drawing @param {Scene} scene @param {number} address */
function drawMap(drawing, { moment: { program }, session }, address) {
    const all = program.machine.regions;
    const chosen = program.regionAt(address);
    const code = all.filter((region) => region.kind === "code" && region !== chosen);
    const regions = all.filter((region) => !code.slice(MAP.most - all.length + code.length).includes(region)).reverse();
    const top = MARGIN + ROW;
    const height = regions.length * (ROW + 12);
    const whole = program.linear(regions[0].segment, regions[0].size);
    drawing.text(MAP.scale, MARGIN - 4, program.isProtected ? "memory, to scale" : "1 MB, to scale", "small faint");
    regions.forEach((region, i) => {
        const start = program.linear(region.segment, 0);
        const [low, high] = [start, start + region.size].map((at) => top + height * (1 - at / whole));
        const box = { x: MAP.x, y: top + i * (ROW + 12), width: MAP.width, height: ROW + 12 };
        const style = `region ${region.kind}`;
        drawing.button(
            `${region.name}: physical ${hex(start, 5)} to ${hex(start + region.size - 1, 5)}`,
            () => session.look(start),
            () => {
                drawing.box({ x: MAP.scale, y: high, width: 14, height: low - high }, style);
                drawing.path(
                    `M${MAP.scale + 14} ${high}L${box.x} ${box.y}v${box.height}L${MAP.scale + 14} ${low}Z`,
                    `${style} fan`,
                );
                drawing.box(box, style);
                drawing.text(
                    box.x + 8,
                    box.y - 1,
                    clipped(region.name, 26),
                    region === chosen ? "small strong" : "small",
                );
                drawing.text(box.x + 8, box.y + 13, segmented(region.segment, 0), "small faint");
                drawing.text(box.x + box.width - 8, box.y + 13, grouped(region.size), "end small faint");
            },
        );
    });
    const row = chosen ? regions.indexOf(chosen) : -1;
    if (row >= 0)
        drawing.box({ x: MAP.x, y: top + row * (ROW + 12), width: MAP.width, height: ROW + 12 }, "outline running");
}

/** The segment by which a program would name an address. @param {Moment} moment @param {number} address */
function usualSegment({ program, slots }, address) {
    const segment = slots.find((slot) => overlaps(slot, address))?.segment ?? program.regionAt(address)?.segment ?? 0;
    const paragraphs =
        (Math.floor((address - program.linear(segment, 0)) / 0x10000) * 0x10000) / 2 ** program.machine.shift;
    return segment + paragraphs;
}

/**
 * Returns the bottom.
 * @param {Drawing} drawing
 * @param {Moment} moment
 * @param {number} address
 * @param {number} segment
 */
function drawNames(drawing, moment, address, segment) {
    const { program, memory } = moment;
    const offset = address - program.linear(segment, 0);
    const pointers = nearHeapOf(moment).roots.filter(
        ({ pointer }) => memory.pointer(pointer.address) && program.target(memory.pointer(pointer.address)) === address,
    );
    const facts = [
        [program.isProtected ? "selector:offset" : "segment:offset", segmented(segment, offset)],
        ...(program.isProtected ? [] : [["normalised", segmented(address >>> 4, address & 15)]]),
        ["physical", hex(address, 5) + (program.isProtected ? "" : ` = ${hex(segment, 4)}0 + ${hex(offset, 4)}`)],
        ...placesAt(moment, address)
            .slice(0, 6)
            .map((place, i) => [i ? "" : "variables here", `${place.name} = ${valueText(program, memory, place)}`]),
        ...pointers
            .slice(0, 6)
            .map(({ pointer }, i) => [
                i ? "" : "pointers to it",
                `${pointer.name} = ${pointerText(memory.pointer(pointer.address))}`,
            ]),
    ];
    facts.forEach(([label, text], i) =>
        drawing.runs(DUMP.x, MARGIN - 4 + i * ROW, [
            [label.padEnd(16), "faint"],
            [clipped(text, ROOM - 16), i < 3 ? "strong" : ""],
        ]),
    );
    return MARGIN + Math.max(facts.length, 5) * ROW;
}

/**
 * What lies in a range: variables, blocks and the links of records.
 * @param {Moment} moment
 * @param {number} start
 * @param {number} size
 * @returns {Extent[]}
 */
function extentsIn(moment, start, size) {
    const links = linksIn(moment, start, size).map((link) => ({
        ...link,
        name: link.name.split(" ")[0],
        style: "standard",
    }));
    const blocks = moment.blocks
        .filter((block) => block.address < start + size && start < block.address + block.size)
        .map((block) => {
            const contents = contentsOf(moment, block);
            return { ...contents, type: { ...contents.type, size: Math.min(contents.type.size, block.size) } };
        });
    const slots = moment.slots
        .filter((slot) => overlaps(slot, start, size))
        .map((slot) => ({
            ...slot,
            style: slot.variable.absolute ? "alias" : moment.program.isStandard(slot.variable) ? "standard" : "",
        }));
    return [...links, ...blocks, ...slots.sort((a, b) => Number(a.variable.absolute) - Number(b.variable.absolute))];
}

/**
 * Each extent goes in the first lane that has room. Returns how many are used.
 * @param {Drawing} drawing
 * @param {Moment} moment
 * @param {Extent[]} extents
 * @param {number} start
 * @param {number} y
 */
function drawExtents(drawing, moment, extents, start, y) {
    /** @type {number[]} */
    const lanes = [];
    for (const extent of extents.filter((one) => overlaps(one, start, DUMP.columns))) {
        const first = Math.max(extent.address - start, 0);
        const count = Math.min(extent.address + extent.type.size - start, DUMP.columns) - first;
        const mask = ((1 << count) - 1) << first;
        const lane = [...lanes, 0].findIndex((taken) => !(taken & mask));
        lanes[lane] |= mask;
        const box = {
            x: DUMP.cells + first * DUMP.cell + 1,
            y: y + lane * DUMP.lane + 1,
            width: count * DUMP.cell - 2,
            height: DUMP.lane - 2,
        };
        const name = extent.address < start ? `…${narrowed(moment, extent, start, 1).name}` : extent.name;
        drawing.box(box, `extent ${extent.style ?? ""}`, 3);
        drawing.text(box.x + 2, box.y - 4, clipped(name, Math.floor(box.width / 7.2)), "small");
    }
    return lanes.length;
}

/**
 * @param {Drawing} drawing
 * @param {Scene} scene
 * @param {{segment: number, row: number, address: number}} place the row's first address, and the one in focus
 * @param {number} y
 */
function drawBytes(drawing, { moment: { program, memory, effects }, session }, { segment, row, address }, y) {
    const base = program.linear(segment, 0);
    drawing.text(DUMP.x, y, segmented(segment, row - base), "faint");
    for (let at = row; at < row + DUMP.columns; at++) {
        const box = { x: DUMP.cells + (at - row) * DUMP.cell, y, width: DUMP.cell, height: ROW };
        const isOverrun = effects.overruns.some(({ element, stride }) => element <= at && at < element + stride);
        const byte = memory.byte(at);
        drawing.button(
            `${segmented(segment, at - base)}: ${byte}, ${program.machine.characters[byte]}`,
            () => session.look(at),
            () => {
                drawing.box(
                    box,
                    isOverrun ? "cell wash-trouble" : effects.hasWritten(at, 1) ? "cell wash-current" : "cell",
                );
                drawing.text(box.x + box.width / 2, y, hex(byte, 2), byte ? "middle" : "middle faint");
            },
        );
    }
    const column = address - row;
    if (column >= 0 && column < DUMP.columns)
        drawing.box({ x: DUMP.cells + column * DUMP.cell, y, width: DUMP.cell, height: ROW }, "outline running");
}

/** @type {import("page/views/drawing.js").View} */
export const memoryView = {
    id: "memory",
    title: "Memory",
    draw(drawing, scene) {
        const { moment } = scene;
        const address = addressInFocus(scene);
        const segment = usualSegment(moment, address);
        const base = moment.program.linear(segment, 0);
        drawMap(drawing, scene, address);
        let y = drawNames(drawing, moment, address, segment);
        drawing.legend(DUMP.x, y, [
            ["cell wash-current", "written"],
            ["cell wash-trouble", "overrun"],
            ["extent", "variable"],
            ["extent alias", "absolute"],
        ]);
        const start = Math.max(address - (address % (2 * DUMP.columns)) - 2 * DUMP.columns, base);
        const extents = extentsIn(moment, start, DUMP.rows * DUMP.columns);
        y += ROW + 6;
        for (let row = start; row < start + DUMP.rows * DUMP.columns && row < base + 0x10000; row += DUMP.columns) {
            drawBytes(drawing, scene, { segment, row, address }, y);
            y += ROW + drawExtents(drawing, moment, extents, row, y + ROW) * DUMP.lane + 6;
        }
    },
};
