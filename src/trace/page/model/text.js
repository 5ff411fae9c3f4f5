// Numbers, addresses and bytes as people read them.

/** @param {number} value @param {number} digits */
export function hex(value, digits) {
    return value.toString(16).toUpperCase().padStart(digits, "0");
}

/** @param {number} segment @param {number} offset */
export function segmented(segment, offset) {
    return `${hex(segment, 4)}:${hex(offset, 4)}`;
}

/** @param {number} pointer */
export function pointerText(pointer) {
    return segmented(pointer >>> 16, pointer & 0xffff);
}

/** @param {number} value */
export function grouped(value) {
    return value.toLocaleString("en-US");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
    return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text @param {number} most */
export function clipped(text, most) {
    return text.length <= most ? text : `${text.slice(0, Math.max(most - 1, 0))}…`;
}

/** Things of one kind, in a caption. */
export const MOST_NAMED = 4;

/** As `A, B and C`; of a longer list, the start. @param {string[]} all */
export function some(all) {
    const items = all.length > MOST_NAMED ? [...all.slice(0, MOST_NAMED - 1), "more"] : all;
    return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
    return Math.max(least, Math.min(value, most));
}

const utf8 = new TextDecoder();

/** @param {Uint8Array} bytes */
export function fromUtf8(bytes) {
    return utf8.decode(bytes);
}

/**
 * The program's own text. Control characters stay as they are.
 * @param {TraceMachine} machine
 * @param {Uint8Array} bytes
 */
export function programText(machine, bytes) {
    const text = machine.isUtf8 ? fromUtf8(bytes) : "\uFFFD";
    if (!text.includes("\uFFFD")) return text;
    return Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : machine.characters[byte])).join("");
}

/** As a Pascal literal. @param {string} text */
export function quoted(text) {
    const parts = text.match(/\p{Cc}|\P{Cc}+/gu) ?? [""];
    return parts
        .map((part) => (/\p{Cc}/u.test(part) ? `#${part.charCodeAt(0)}` : `'${part.replaceAll("'", "''")}'`))
        .join("");
}
