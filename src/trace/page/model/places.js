// Where the variables are, and what the names of an address are.
import { displayOf } from "page/model/scope.js";
import { isFarPointer, isPresent, partCount, partOf } from "page/model/values.js";

/**
 * @typedef {import("page/model/history.js").Activation} Activation
 * @typedef {import("page/model/moment.js").Moment} Moment
 * @typedef {import("page/model/program.js").Program} Program
 * @typedef {import("page/model/values.js").Place} Place
 *
 * The bytes of one variable. For one that is passed by reference, they are those of the pointer.
 * @typedef {Place & {variable: TraceVariable, activation: Activation | null, segment: number}} Slot
 */

/** @param {Moment} moment @param {TraceVariable} variable @param {Activation | null} activation @returns {Slot} */
export function slotOf(moment, variable, activation) {
    const { program } = moment;
    const declared = program.types[variable.type];
    const type = variable.reference
        ? { kind: "pointer", name: declared.name, size: 4, target: variable.type }
        : declared;
    const frame = variable.segment === null ? activation : null;
    const home = frame && variable.absolute ? (displayOf(program, frame)[variable.level] ?? frame) : frame;
    const segment = home ? moment.stackSegmentOf(home) : (variable.segment ?? 0);
    const address = home ? home.bp + variable.offset : program.linear(segment, variable.offset);
    return { name: variable.name, type, address, variable, activation: frame, segment };
}

/** @param {Moment} moment @param {Activation} activation */
export function frameSlots(moment, activation) {
    return moment.program
        .variablesOf(activation.routine)
        .filter((variable) => variable.segment === null)
        .map((variable) => slotOf(moment, variable, activation));
}

/** Those outside the stack, then those of each frame, the oldest first. @param {Moment} moment */
export function liveSlots(moment) {
    const fixed = moment.run.trace.variables.filter((variable) => variable.segment !== null);
    return [
        ...fixed.map((variable) => slotOf(moment, variable, null)),
        ...moment.allFrames().flatMap(({ activation }) => frameSlots(moment, activation)),
    ];
}

/** @param {Place} place @param {number} address @param {number} size */
export function overlaps(place, address, size = 1) {
    return place.address < address + size && address < place.address + place.type.size;
}

/**
 * The least part of a place that holds all of its bytes in a range.
 * @param {Moment} moment
 * @param {Place} whole
 * @param {number} address
 * @param {number} size
 */
export function narrowed({ program, memory }, whole, address, size) {
    const start = Math.max(address, whole.address);
    const end = Math.min(address + size, whole.address + whole.type.size);
    for (let place = { name: whole.name, type: whole.type, address: whole.address }; ;) {
        const { type } = place;
        const number = type.fields
            ? type.fields.findIndex(
                  (_, i) => overlaps(partOf(program, place, i), start) && isPresent(program, memory, place, i),
              )
            : Math.floor((start - place.address) / (type.size / partCount(program, type)));
        const part = number >= 0 && number < partCount(program, type) ? partOf(program, place, number) : undefined;
        if (!part || end > part.address + part.type.size) return place;
        place = { ...part, name: (place.name + part.name).replace("][", ", ") };
    }
}

/**
 * The variables, or parts of them, that lie in a range.
 * @param {Moment} moment
 * @param {number} address
 * @param {number} size
 */
export function variablesAt(moment, address, size = 1) {
    return moment.slots
        .filter((slot) => overlaps(slot, address, size))
        .map((slot) => ({ slot, place: narrowed(moment, slot, address, size) }));
}

/**
 * The links and return addresses that lie in a range.
 * @param {Moment} moment
 * @param {number} start
 * @param {number} size
 */
export function linksIn(moment, start, size) {
    return moment.allFrames().flatMap(({ activation }) => {
        const { bp, caller, routine } = activation;
        const { far, level, linkageBytes } = moment.program.routines[routine];
        if (!caller || bp >= start + size || bp + linkageBytes <= start) return [];
        /** @param {string} name @param {number} address @param {number} bytes */
        const link = (name, address, bytes) => ({
            name,
            address,
            activation,
            type: { kind: "untyped", name: "", size: bytes },
        });
        const links = [link("control link", bp, 2), link("return address", bp + 2, far ? 4 : 2)];
        if (level > 1) links.push(link("static link", bp + linkageBytes - 2, 2));
        return links.filter((one) => overlaps(one, start, size));
    });
}

/** @type {WeakMap<TraceType, boolean>} */
const holdsPointers = new WeakMap();

/** @param {Program} program @param {TraceType} type @returns {boolean} */
function hasPointers(program, type) {
    let answer = holdsPointers.get(type);
    if (answer === undefined) {
        const parts = type.kind === "array" ? [type.element ?? 0] : (type.fields?.map((field) => field.type) ?? []);
        answer = type.kind === "pointer" || parts.some((part) => hasPointers(program, program.types[part]));
        holdsPointers.set(type, answer);
    }
    return answer;
}

/**
 * The pointers in a place that lie below the address `end`.
 * @param {Moment} moment
 * @param {Place} place
 * @param {number} end
 * @param {Place[]} found
 */
export function pointersIn(moment, place, end = Infinity, found = []) {
    const { program, memory } = moment;
    if (isFarPointer(place.type) && place.address + 4 <= end) found.push(place);
    if (!hasPointers(program, place.type)) return found;
    for (let i = 0, count = partCount(program, place.type); i < count; i++) {
        const part = partOf(program, place, i);
        if (part.address >= end) break;
        if (isPresent(program, memory, place, i))
            pointersIn(moment, { ...part, name: place.name + part.name }, end, found);
    }
    return found;
}

/**
 * What a pointer leads to, if it has a type.
 * @param {Moment} moment
 * @param {Place} pointer
 * @returns {Place | undefined}
 */
export function pointee(moment, pointer) {
    const value = moment.memory.pointer(pointer.address);
    const declared = moment.program.types[pointer.type.target ?? -1];
    // High is the word below an open parameter's pointer.
    const count = moment.memory.word(pointer.address - 2) + 1;
    const type = declared?.open
        ? { ...declared, size: count * (moment.program.types[declared.element ?? -1]?.size ?? 1) }
        : declared;
    const isReference = /** @type {Partial<Slot>} */ (pointer).variable?.reference;
    if (!value || !type?.size) return undefined;
    return { name: pointer.name + (isReference ? "" : "^"), type, address: moment.program.target(value) };
}
