// Typed bytes as Pascal text, and the parts of structured values.
import { clipped, pointerText, programText, quoted } from "page/model/text.js";

/**
 * @typedef {import("page/model/memory.js").Memory} Memory
 * @typedef {import("page/model/program.js").Program} Program
 * @typedef {{name: string, type: TraceType, address: number}} Place
 */

/** @param {Memory} memory @param {TraceType} type @param {number} address */
function ordinalAt(memory, type, address) {
    const spare = 32 - 8 * Math.min(type.size, 4);
    const bits = memory.pointer(address) << spare;
    return (type.low ?? 0) < 0 ? bits >> spare : bits >>> spare;
}

/** @param {Program} program @param {TraceType} type @param {number} value */
export function ordinalText(program, type, value) {
    if (type.kind === "boolean") return value ? "True" : "False";
    if (type.kind === "char")
        return quoted(value < 128 ? String.fromCharCode(value) : program.machine.characters[value]);
    return type.values?.[value] ?? String(value);
}

/** @param {Uint8Array} bytes @param {string | undefined} format */
function realText(bytes, format) {
    const view = new DataView(bytes.buffer);
    /** @param {number} value @param {number} digits */
    const rounded = (value, digits) => String(Number(value.toPrecision(digits))).replace(/^-?\d+$/, "$&.0");
    switch (format) {
        case "single":
            return rounded(view.getFloat32(0, true), 7);
        case "double":
            return rounded(view.getFloat64(0, true), 15);
        case "comp":
            return String(view.getBigInt64(0, true));
        case "extended": {
            const top = view.getUint16(8, true);
            const fraction = (Number(view.getBigUint64(0, true)) / 2 ** 63) * (top & 0x8000 ? -1 : 1);
            const exponent = (top & 0x7fff) - 16383;
            if (!fraction || Math.abs(exponent) < 1000) return rounded(fraction * 2 ** exponent, 15);
            // That is beyond a double's range.
            const power = Math.log10(Math.abs(fraction)) + exponent * Math.log10(2);
            return `${rounded(Math.sign(fraction) * 10 ** (power - Math.floor(power)), 10)}e${Math.floor(power)}`;
        }
        default: {
            const fraction = ((bytes[5] & 0x7f) * 2 ** 32 + view.getUint32(1, true)) / 2 ** 39;
            const size = bytes[0] ? (1 + fraction) * 2 ** (bytes[0] - 129) : 0;
            return rounded(bytes[5] & 0x80 ? -size : size, 11);
        }
    }
}

/** @param {Program} program @param {Memory} memory @param {TraceType} type @param {number} address */
function setText(program, memory, type, address) {
    const element = program.types[type.element ?? 0];
    const first = (type.low ?? 0) & ~7;
    /** @param {number} bit */
    const has = (bit) => bit < 8 * type.size && (memory.byte(address + (bit >> 3)) >> (bit & 7)) & 1;
    const runs = [];
    for (let bit = 0; bit < 8 * type.size; bit++) {
        if (!has(bit)) continue;
        const start = bit;
        while (has(bit + 1)) bit++;
        const ends = [...new Set([start, bit])].map((end) => ordinalText(program, element, first + end));
        runs.push(ends.join(bit > start + 1 ? ".." : ", "));
    }
    return `[${runs.join(", ")}]`;
}

/** @param {Program} program @param {Memory} memory @param {number} address */
function fileText(program, memory, address) {
    const [MODE, NAME, NAME_SIZE, FIRST_MODE] = [2, 48, 80, 0xd7b0];
    const mode = ["closed", "reading", "writing", "open"][memory.word(address + MODE) - FIRST_MODE];
    const name = programText(program.machine, memory.bytes(address + NAME, NAME_SIZE)).split("\0")[0];
    return mode ? `file ${quoted(name)}, ${mode}` : "file, not assigned";
}

/** @param {TraceType} type */
export function isFarPointer(type) {
    return type.kind === "pointer" && type.size === 4;
}

/** How many elements or fields it has. @param {Program} program @param {TraceType} type */
export function partCount(program, type) {
    if (type.kind !== "array") return type.fields?.length ?? 0;
    const stride = program.types[type.element ?? 0].size;
    return stride && Math.floor(type.size / stride);
}

/**
 * False for a field of a variant that its tag rules out.
 * @param {Program} program
 * @param {Memory} memory
 * @param {Place} whole
 * @param {number} number
 */
export function isPresent(program, memory, { type, address }, number) {
    return (
        type.fields?.[number].when.every((tag) => {
            const value = ordinalAt(memory, program.types[tag.type], address + tag.offset);
            return tag.labels.some(([low, high]) => low <= value && value <= high);
        }) ?? true
    );
}

/**
 * Its name is as `[3]` or `.Next`.
 * @param {Program} program
 * @param {Place} whole
 * @param {number} number
 * @returns {Place}
 */
export function partOf(program, { type, address }, number) {
    const field = type.fields?.[number];
    if (field) return { name: `.${field.name}`, type: program.types[field.type], address: address + field.offset };
    const element = program.types[type.element ?? 0];
    const index = ordinalText(program, program.types[type.index ?? 0], (type.low ?? 0) + number);
    return { name: `[${index}]`, type: element, address: address + number * element.size };
}

/** @param {Program} program @param {Memory} memory @param {Place} whole @param {number} room */
function partsText(program, memory, whole, room) {
    let text = "";
    for (let i = 0; i < partCount(program, whole.type) && text.length < room; i++) {
        if (!isPresent(program, memory, whole, i)) continue;
        const part = partOf(program, whole, i);
        text += (text ? (whole.type.fields ? "; " : ", ") : "") + (whole.type.fields ? `${part.name.slice(1)}: ` : "");
        text += valueText(program, memory, part, room - text.length);
    }
    return `(${text})`;
}

/** @param {Program} program @param {Memory} memory @param {Place} place @param {number} room @returns {string} */
function wholeText(program, memory, place, room) {
    const { type, address } = place;
    const pointer = memory.pointer(address);
    switch (type.kind) {
        case "integer":
        case "boolean":
        case "char":
        case "enumeration":
            return ordinalText(program, type, ordinalAt(memory, type, address));
        case "real":
            return realText(memory.bytes(address, type.size), type.format);
        case "pointer":
            return pointer ? pointerText(pointer) : "nil";
        case "procedure":
            return pointer
                ? (program.routines.find((routine) => routine.address === pointer)?.name ?? pointerText(pointer))
                : "nil";
        case "string":
            return quoted(
                programText(program.machine, memory.bytes(address + 1, Math.min(memory.byte(address), type.size - 1))),
            );
        case "set":
            return setText(program, memory, type, address);
        case "file":
            return fileText(program, memory, address);
        case "array":
            if (program.types[type.element ?? 0].kind !== "char") return partsText(program, memory, place, room);
            return quoted(
                programText(program.machine, memory.bytes(address, Math.min(type.size, 256))).replace(/\0+$/, ""),
            );
        case "record":
            return partsText(program, memory, place, room);
        default:
            return [...memory.bytes(address, Math.min(type.size, 16))].join(" ") || "untyped";
    }
}

/** At most `room` characters. @param {Program} program @param {Memory} memory @param {Place} place */
export function valueText(program, memory, place, room = 40) {
    return clipped(wholeText(program, memory, place, room), room);
}
