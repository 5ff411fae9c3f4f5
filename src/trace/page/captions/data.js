// Sentences about what a step does to variables, to the heap and to the standard streams.
import { heapOf, MANY_BLOCKS, nearHeapOf, placesAt } from "page/model/heap.js";
import { piecesFrom } from "page/model/output.js";
import { frameSlots, linksIn, narrowed, overlaps, pointee, variablesAt } from "page/model/places.js";
import { clipped, counted, hex, pointerText, quoted, some } from "page/model/text.js";
import { valueText } from "page/model/values.js";

/** @typedef {import("page/model/moment.js").Moment} Moment */

const MOST_WRITES = 64;

/** @param {import("page/model/places.js").Slot} slot @param {import("page/model/values.js").Place} place within it */
function spoken(slot, place) {
    return slot.variable.kind === "result" ? { ...place, name: place.name.replace(slot.name, "the result") } : place;
}

/**
 * What the program calls some bytes that it has written. What a call or an entry puts in its own record is left out.
 * @param {Moment} moment
 * @param {number} address
 * @param {number} size
 */
function namesOfWrite(moment, address, size) {
    const { program, effects } = moment;
    if (moment.blockAt(address)) return placesAt(moment, address, size).filter(({ type }) => type.kind !== "untyped");
    const [first] = effects.statements;
    const isEntry =
        first?.pc === 0 && effects.statements.length < 2 + program.variablesOf(first.activation.routine).length;
    const fresh = [...effects.calls, ...(isEntry ? [first.activation] : [])];
    const variables = variablesAt(moment, address, size)
        .filter(
            ({ slot }) => !program.isStandard(slot.variable) && slot.type.kind !== "file" && !slot.variable.reference,
        )
        .filter(({ slot }) => !slot.activation || !fresh.includes(slot.activation));
    if (variables.length || size > 10 || moment.freedBlockAt(address))
        return variables.map(({ slot, place }) => spoken(slot, place));
    return nearHeapOf(moment)
        .roots.flatMap(({ slot, pointer }) => (slot.variable.reference ? [] : (pointee(moment, pointer) ?? [])))
        .filter((target) => target.address === address && target.type.size === size);
}

/** @param {Moment} moment @param {number} address @param {number} size @returns {string[]} */
function describeWrite(moment, address, size) {
    let places = namesOfWrite(moment, address, size);
    const writer = moment.effects.statements[0]?.activation;
    for (const slot of writer ? frameSlots(moment, writer) : []) {
        const target = slot.variable.reference && !slot.variable.readOnly ? pointee(moment, slot) : undefined;
        if (!target || !overlaps(target, address) || target.type.kind === "file" || slot.name === "Self") continue;
        const place = spoken(slot, narrowed(moment, target, address, size));
        places = [places.length ? { ...place, name: `${place.name} (which is ${places[0].name})` } : place];
        break;
    }
    return places.map((place) => `${place.name} to ${valueText(moment.program, moment.memory, place, 30)}`);
}

/** @param {Moment} moment @returns {string[]} */
export function stores(moment) {
    const { effects, program } = moment;
    const writes = effects.writes.slice(0, MOST_WRITES);
    const isOnHeap = effects.allocations.length || effects.frees.length;
    const changes = [...new Set(writes.flatMap(({ address, size }) => describeWrite(moment, address, size)))];
    const sentences = changes.length ? [`Sets ${some(changes)}.`] : [];
    const freed = !isOnHeap && writes.find(({ address }) => !moment.blockAt(address) && moment.freedBlockAt(address));
    if (freed) sentences.push("Writes through a dangling pointer, into a block that has been freed.");
    if (
        writes.some(({ address }) => program.regionAt(address)?.kind === "video") &&
        moment.before.pieces === moment.state.pieces
    )
        sentences.push("Changes the screen.");
    else if (moment.state.picture !== moment.before.picture) sentences.push("The picture changes.");
    const stray = !sentences.length && writes.find(({ address }) => program.regionAt(address)?.kind === "system");
    if (stray && effects.writes.length === 1)
        sentences.push(`Writes ${counted(stray.size, "byte")} at ${hex(stray.address, 5)}.`);
    return sentences;
}

/** What is read from a file, or written to it, is not in the trace. @param {Moment} moment @returns {string[]} */
export function fileUses(moment) {
    const { effects, program } = moment;
    return moment.slots
        .filter(({ type, variable }) => type.kind === "file" && !program.isStandard(variable))
        .filter(({ address, type }) => effects.hasWritten(address, type.size))
        .map((slot) => `Uses ${slot.name} (${valueText(program, moment.memory, slot, 50)}).`);
}

/** @param {Moment} moment @param {number} address */
function recordPartAt(moment, address) {
    const link = linksIn(moment, address, 1)[0];
    return link
        ? `the ${link.name} of ${moment.history.label(link.activation)}`
        : `physical address ${hex(address, 5)}`;
}

/** @param {Moment} moment @returns {string[]} */
export function overruns(moment) {
    return moment.effects.overruns.slice(0, 1).map(({ index, low, count, array, stride, element }) => {
        const name = placesAt(moment, array, stride * count)[0]?.name ?? "the array";
        const victim = placesAt(moment, element, stride)[0]?.name ?? recordPartAt(moment, element);
        return `Overrun: index ${index} is outside ${name}'s ${low}..${low + count - 1}, and reaches ${victim}.`;
    });
}

/** @param {Moment} moment @returns {string[]} */
export function allocations({ effects }) {
    const { allocations: taken, frees } = effects;
    /** @param {string} verb @param {{pointer: number, size: number}[]} blocks */
    const told = (verb, blocks) =>
        blocks.length > 2
            ? [`${verb} ${counted(blocks.length, "block")} of the heap.`]
            : blocks.map(
                  ({ pointer, size }) => `${verb} ${counted(size, "byte")} of the heap at ${pointerText(pointer)}.`,
              );
    return [...told("Takes", taken), ...told("Frees", frees)];
}

/** @param {Moment} moment @returns {string[]} */
export function heapTroubles(moment) {
    const { effects, run, before } = moment;
    if (moment.blocks.length > MANY_BLOCKS) return [];
    const sentences = [];
    const heap = heapOf(moment);
    const dangling = heap.roots.filter(
        ({ pointer }) => effects.frees.length && (moment.danglingTarget(pointer.address)?.died ?? 0) > before.offset,
    );
    const names = [...new Set(dangling.map(({ pointer }) => pointer.name))];
    if (names.length) sentences.push(`${some(names)} now dangle${names.length > 1 ? "" : "s"}.`);
    const earlier = heap.lost.length ? heapOf(run.between(before.offset, before.offset)).lost : [];
    const lost = heap.lost.filter((block) => !earlier.includes(block)).length;
    if (lost) sentences.push(`${lost > 1 ? `${lost} blocks` : "A block"} can no longer be reached: a leak.`);
    return sentences;
}

/** @param {Moment} moment @returns {string[]} */
export function transfers(moment) {
    return piecesFrom(moment, moment.before.pieces).map(({ text, isInput }) => {
        const line = text.replace(/\n$/, "");
        if (!line) return isInput ? "Reads to the end of the line." : "Writes a line end.";
        const verb = isInput ? "Reads" : line === text ? "Writes" : "Writes the line";
        return `${verb} ${clipped(quoted(line), 60)}.`;
    });
}
