// The rows of an activation record, from high addresses to low, and those of the globals.
import { expressionStack } from "page/model/instructions.js";
import { describedValue } from "page/model/heap.js";
import { frameSlots, overlaps, pointee } from "page/model/places.js";
import { displayOf, enclosing } from "page/model/scope.js";
import { clipped, counted, grouped, hex, pointerText, segmented } from "page/model/text.js";
import { isPresent, partCount, partOf } from "page/model/values.js";

/**
 * @typedef {import("page/model/moment.js").Moment} Moment
 * @typedef {import("page/model/places.js").Slot} Slot
 * @typedef {import("page/views/drawing.js").Scene} Scene
 * @typedef {import("page/model/history.js").Activation} Activation
 *
 * @typedef {object} Row
 * @property {string} role the part of the record that it belongs to
 * @property {string} name
 * @property {string} value
 * @property {number} address NaN if it is not in memory
 * @property {number} size
 * @property {boolean} [continues] the value of the row above
 * @property {string} [pair] its (level, offset)
 * @property {TraceVariable} [variable]
 * @property {Activation | null} [link] the record that it points to
 */

export const VALUE_ROOM = 27;
const [MOST_VARIABLES, MOST_PARTS] = [24, 32];
/** In rows. */
const LONGEST_VALUE = 3;
const VALUE_LINE = new RegExp(`.{1,${VALUE_ROOM}}$|.{10,${VALUE_ROOM - 1}} |.{${VALUE_ROOM}}`, "gsu");

/** @param {Moment} moment @param {Slot} slot @param {string} role @returns {Row} */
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

/**
 * A row for each element or field.
 * @param {Moment} moment
 * @param {import("page/model/values.js").Place} whole
 * @param {string} role
 * @returns {Row[]}
 */
function partRows(moment, whole, role) {
    const { program, memory, effects } = moment;
    const count = partCount(program, whole.type);
    const write = effects.writes.find(({ address }) => overlaps(whole, address));
    const written = write ? Math.floor(((write.address - whole.address) * count) / whole.type.size) : 0;
    const first = written < MOST_PARTS ? 0 : Math.min(written - MOST_PARTS / 2, count - MOST_PARTS);
    const rows = Array.from({ length: Math.min(count, MOST_PARTS) }, (_, i) => first + i)
        .filter((number) => isPresent(program, memory, whole, number))
        .map((number) => partOf(program, whole, number))
        .map((part) => ({
            role,
            name: `  ${part.name}`,
            value: describedValue(moment, part, VALUE_ROOM),
            address: part.address,
            size: part.type.size,
        }));
    return count > MOST_PARTS
        ? [...rows, { role, name: "  …", value: `${grouped(count)} in all`, address: NaN, size: 0 }]
        : rows;
}

/**
 * A long value goes on for a few rows; the variable that the reader has chosen is taken apart.
 * @param {Scene} scene
 * @param {Slot} slot
 * @param {string} role
 * @returns {Row[]}
 */
function slotRows({ moment, session }, slot, role) {
    const row = slotRow(moment, slot, role);
    const whole = slot.type.kind === "pointer" ? pointee(moment, slot) : slot;
    if (slot.variable === session.variable && whole && partCount(moment.program, whole.type))
        return [row, ...partRows(moment, whole, role)];
    if (!row.value.endsWith("…")) return [row];
    const lines = describedValue(moment, slot, LONGEST_VALUE * (VALUE_ROOM - 4)).match(VALUE_LINE) ?? [];
    return lines.map((value, i) => (i ? { ...row, name: "", pair: "", value, continues: true } : { ...row, value }));
}

/**
 * Of too many, those that the step has written stay, and the chosen one.
 * @param {Scene} scene
 * @param {Slot[]} slots
 * @param {(slot: Slot) => string} roleOf
 * @returns {Row[]}
 */
function variableRows(scene, slots, roleOf) {
    const kept = slots.filter(
        (slot, i) =>
            slots.length <= MOST_VARIABLES ||
            i < MOST_VARIABLES - 4 ||
            slot.variable === scene.session.variable ||
            scene.moment.effects.hasWritten(slot.address, slot.type.size),
    );
    const rows = kept.flatMap((slot) => slotRows(scene, slot, roleOf(slot)));
    if (kept.length === slots.length) return rows;
    const value = counted(slots.length - kept.length, "more variable");
    return [...rows, { role: rows[rows.length - 1].role, name: "…", value, address: NaN, size: 0 }];
}

/** Those of the running unit come first. @param {Scene} scene */
export function globalRows(scene) {
    const { slots, program, top } = scene.moment;
    const unit = program.routines[top?.routine ?? 0].unit;
    const globals = slots
        .filter((slot) => !slot.activation && !program.isStandard(slot.variable))
        .sort((a, b) => Number(b.variable.unit === unit) - Number(a.variable.unit === unit));
    return variableRows(scene, globals, (slot) => (slot.variable.absolute ? "absolute" : "global"));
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

/**
 * Bytes without a name, as words.
 * @param {Moment} moment
 * @param {string} role
 * @param {number} start
 * @param {number} end
 * @returns {Row[]}
 */
function wordRows({ memory }, role, start, end) {
    const words = Array.from({ length: Math.min((end - start) >> 1, 6) }, (_, i) =>
        hex(memory.word(end - 2 - 2 * i), 4),
    );
    const name = counted(end - start, "byte");
    return end - start > 1
        ? [{ role, name, value: clipped(words.join(" "), VALUE_ROOM), address: start, size: end - start }]
        : [];
}

/** @param {Scene} scene @param {import("page/model/moment.js").Frame} frame @returns {Row[]} */
export function recordRows(scene, { activation, sp }) {
    const { moment } = scene;
    const { bp } = activation;
    const routine = moment.program.routines[activation.routine];
    const slots = frameSlots(moment, activation).sort((a, b) => b.address - a.address);
    /** @param {Slot} slot */
    const roleOf = (slot) => {
        const { kind, absolute } = slot.variable;
        const role = absolute ? "absolute" : kind === "result" ? "result" : slot.address > bp ? "parameters" : "locals";
        return role === "locals" && kind === "parameter" ? "copies" : role;
    };
    const [above, below] = [slots.filter(({ address }) => address > bp), slots.filter(({ address }) => address <= bp)];
    const bottom = Math.max(bp - routine.frameBytes, sp);
    const isTop = activation === moment.state.stack.top;
    const hasEntered = !isTop || moment.state.stack.pc > 0;
    const named = Math.min(bp + routine.linkageBytes + routine.parameterBytes, ...above.map(({ address }) => address));
    const values = isTop ? expressionStack(moment) : [];
    return [
        ...variableRows(scene, above, roleOf),
        ...wordRows(moment, "hidden", bp + routine.linkageBytes, activation.caller ? named : 0),
        ...linkRows(moment, activation),
        ...(hasEntered ? variableRows(scene, below, roleOf) : []),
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
