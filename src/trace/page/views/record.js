// The rows of an activation record, from high addresses to low, and those of the globals.
import { expressionStack } from "page/model/caption.js";
import { describedValue } from "page/model/heap.js";
import { frameSlots } from "page/model/places.js";
import { displayOf, enclosing } from "page/model/scope.js";
import { clipped, counted, hex, pointerText, segmented } from "page/model/text.js";

/**
 * @typedef {import("page/model/moment.js").Moment} Moment
 * @typedef {import("page/model/history.js").Activation} Activation
 *
 * @typedef {object} Row
 * @property {string} role the part of the record that it belongs to
 * @property {string} name
 * @property {string} value
 * @property {number} address NaN if it is not in memory
 * @property {number} size
 * @property {string} [pair] its (level, offset)
 * @property {TraceVariable} [variable]
 * @property {Activation | null} [link] the record that it points to
 */

export const VALUE_ROOM = 27;
const MOST_ROWS = 24;

/** @param {Moment} moment @param {import("page/model/places.js").Slot} slot @param {string} role @returns {Row} */
function slotRow(moment, slot, role) {
    const { variable, activation, address, type } = slot;
    const level = activation ? moment.program.routines[activation.routine].level : 0;
    const isPaired = activation || variable.segment === moment.program.machine.dataSegment;
    return {
        role,
        name: slot.name,
        value: describedValue(moment, slot, VALUE_ROOM),
        address,
        size: type.size,
        variable,
        pair: isPaired ? `(${level}, ${variable.offset})` : "",
    };
}

/** Of too many, those that the step has written stay. @param {Moment} moment @param {Row[]} rows @returns {Row[]} */
function shortened({ effects }, rows) {
    if (rows.length <= MOST_ROWS) return rows;
    const kept = rows.filter((row, i) => i < MOST_ROWS - 4 || effects.hasWritten(row.address, row.size));
    const value = `${counted(rows.length - kept.length, "more variable")}`;
    return [...kept, { role: rows[0].role, name: "…", value, address: NaN, size: 0 }];
}

/** @param {Moment} moment */
export function globalRows(moment) {
    const slots = moment.slots.filter((slot) => !slot.activation && !moment.program.isStandard(slot.variable));
    const unit = moment.program.routines[moment.top?.routine ?? 0].unit;
    slots.sort(
        (a, b) =>
            Number(b.variable.unit === unit) - Number(a.variable.unit === unit) || a.variable.line - b.variable.line,
    );
    const rows = slots
        .slice(0, 50 * MOST_ROWS)
        .map((slot) => slotRow(moment, slot, slot.variable.absolute ? "absolute" : "global"));
    return shortened(moment, rows);
}

/** @param {Moment} moment @param {Activation} activation @returns {Row[]} */
function linkRows(moment, activation) {
    const { program, memory } = moment;
    const { bp, caller, callPc } = activation;
    const routine = program.routines[activation.routine];
    if (!caller) return [];
    /** @param {string} name @param {number} address @param {Activation | null} link @returns {Row} */
    const linkRow = (name, address, link) => ({
        role: "links",
        name,
        address,
        size: 2,
        link,
        value: clipped(`${hex(memory.word(address), 4)} ${link ? moment.history.label(link) : ""}`, VALUE_ROOM - 2),
    });
    const back = routine.far ? pointerText(memory.pointer(bp + 2)) : hex(memory.word(bp + 2), 4);
    const isCalled = caller.process === activation.process;
    const place = isCalled ? program.sourceAt(caller.routine, callPc) : undefined;
    const where = place ? `${program.routines[caller.routine].name}, line ${place.line}` : "";
    return [
        ...(routine.level > 1
            ? [linkRow("static link", bp + routine.linkageBytes - 2, enclosing(program, activation))]
            : []),
        {
            role: "links",
            name: "return address",
            value: clipped(`${back} ${where}`, VALUE_ROOM),
            address: bp + 2,
            size: routine.far ? 4 : 2,
        },
        linkRow("control link", bp, isCalled ? caller : null),
    ];
}

/** Bytes without a name, as words. @param {Moment} moment @param {string} role @param {number} start @param {number} end @returns {Row[]} */
function wordRows({ memory }, role, start, end) {
    const words = Array.from({ length: Math.min((end - start) >> 1, 6) }, (_, i) =>
        hex(memory.word(end - 2 - 2 * i), 4),
    );
    const name = counted(end - start, "byte");
    return end - start > 1
        ? [{ role, name, value: clipped(words.join(" "), VALUE_ROOM), address: start, size: end - start }]
        : [];
}

/** @param {Moment} moment @param {import("page/model/moment.js").Frame} frame @returns {Row[]} */
export function recordRows(moment, { activation, sp }) {
    const { bp } = activation;
    const routine = moment.program.routines[activation.routine];
    const slots = frameSlots(moment, activation).sort((a, b) => b.address - a.address);
    /** @param {import("page/model/places.js").Slot} slot */
    const rowOf = (slot) => {
        const { kind, absolute } = slot.variable;
        const role = absolute ? "absolute" : kind === "result" ? "result" : slot.address > bp ? "parameters" : "locals";
        return slotRow(moment, slot, role === "locals" && kind === "parameter" ? "copies" : role);
    };
    const [above, below] = [slots.filter(({ address }) => address > bp), slots.filter(({ address }) => address <= bp)];
    const bottom = Math.max(bp - routine.frameBytes, sp);
    const isTop = activation === moment.state.stack.top;
    const hasEntered = !isTop || moment.state.stack.pc > 0;
    const named = Math.min(bp + routine.linkageBytes + routine.parameterBytes, ...above.map(({ address }) => address));
    const values = isTop ? expressionStack(moment) : [];
    return [
        ...above.map(rowOf),
        ...wordRows(moment, "hidden", bp + routine.linkageBytes, activation.caller ? named : 0),
        ...linkRows(moment, activation),
        ...(hasEntered ? shortened(moment, below.map(rowOf)) : []),
        ...wordRows(moment, "temporary", bottom, Math.min(bp, ...below.map(({ address }) => address))),
        ...wordRows(moment, "arguments", sp, bottom),
        ...values.map(({ text, source }) => ({
            role: "expression",
            name: source,
            value: clipped(text, VALUE_ROOM),
            address: NaN,
            size: 0,
        })),
    ];
}

/** D1 and upwards. @param {Moment} moment */
export function displayRows(moment) {
    const { top } = moment.state.stack;
    return (top ? displayOf(moment.program, top) : []).flatMap((activation, level) => {
        const segment = moment.stackSegmentOf(activation);
        return [{ level, activation, value: segmented(segment, activation.bp - moment.program.linear(segment, 0)) }];
    });
}
