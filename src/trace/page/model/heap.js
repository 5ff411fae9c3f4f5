// The heap as a graph: what the variables lead to, what is lost, and which pointers dangle.
import { granted } from "page/model/history.js";
import { narrowed, pointee, pointersIn, variablesAt } from "page/model/places.js";
import { clipped, pointerText } from "page/model/text.js";
import { isFarPointer, valueText } from "page/model/values.js";

/**
 * @typedef {import("page/model/history.js").Block} Block
 * @typedef {import("page/model/moment.js").Moment} Moment
 * @typedef {import("page/model/values.js").Place} Place
 */

const LONGEST_PATH = 36;
/** In a heap of more blocks, only its own view follows every pointer. */
export const MANY_BLOCKS = 3000;

/** @param {Block} block @param {string} name @param {TraceType | undefined} type @returns {Place} */
function placeOf(block, name, type) {
    return { name, type: type ?? { kind: "untyped", name: "", size: block.size }, address: block.address };
}

class Heap {
    /** Each block that can be reached, with the shortest way to it. @type {Map<Block, Place>} */
    reached = new Map();
    /** The pointers among the variables. @type {{slot: import("page/model/places.js").Slot, pointer: Place}[]} */
    roots = [];

    /** @type {Block[]} */
    lost = [];

    /** @param {Moment} moment @param {boolean} isWhole if not, it has only what the variables point to directly */
    constructor(moment, isWhole) {
        this.moment = moment;
        const { program } = moment;
        for (const slot of moment.slots)
            if (!program.isStandard(slot.variable))
                for (const pointer of pointersIn(moment, slot)) this.roots.push({ slot, pointer });
        // The names of the running routine come first, since they are the ones in the line.
        const own = this.roots.filter(({ slot }) => slot.activation === moment.top);
        for (const { pointer } of [...own, ...this.roots]) this.#follow(pointer);
        if (!isWhole) return;
        for (const [block, place] of this.reached)
            for (const pointer of pointersIn(moment, place, block.address + block.size)) this.#follow(pointer);
        if (this.reached.size < moment.blocks.length) this.#reachWithoutTypes();
        this.lost = moment.blocks.filter((block) => !this.reached.has(block));
    }

    /** @param {Place} pointer */
    #follow(pointer) {
        const { moment } = this;
        const address = moment.program.target(moment.memory.pointer(pointer.address));
        const block = moment.soundTarget(pointer.address);
        const known = block && this.reached.get(block);
        if (!block || (known && known.type.kind !== "untyped")) return;
        const target = address === block.address ? pointee(moment, pointer) : undefined;
        if (known && !target) return;
        const name = target?.name ?? `${pointer.name}^`;
        this.reached.delete(block);
        this.reached.set(
            block,
            placeOf(block, name.length > LONGEST_PATH ? blockName(block) : name, target && actualType(moment, target)),
        );
    }

    // A pointer may be held as a number, by an heir of the declared type, or in a temporary. So a block is called lost
    // only if no such bytes lead to it.
    #reachWithoutTypes() {
        const { moment } = this;
        const { program, memory } = moment;
        /** @param {Block | undefined} block */
        const reach = (block) => {
            if (block && !this.reached.has(block)) this.reached.set(block, placeOf(block, blockName(block), undefined));
        };
        /** @param {number} start @param {number} end */
        const scan = (start, end) => {
            for (let address = start; address + 4 <= end; address++)
                if (memory.word(address + 2) >= firstSegment) reach(moment.soundTarget(address));
        };
        const firstSegment = moment.blocks[0].pointer >>> 16;
        for (const value of [moment.state.result, ...moment.state.stack.values])
            if (typeof value === "number" && value >>> 16 >= firstSegment)
                reach(moment.blockAt(program.target(value >>> 0)));
        for (const slot of moment.slots)
            if (!program.isStandard(slot.variable)) scan(slot.address, slot.address + slot.type.size);
        for (const { activation, sp } of moment.allFrames()) {
            const isWaiting = activation !== moment.state.stack.top;
            scan(sp, activation.bp - (isWaiting ? 0 : program.routines[activation.routine].frameBytes));
        }
        for (const block of this.reached.keys()) scan(block.address, block.address + block.size);
    }
}

/** An object's VMT link says which type it really has. @param {Moment} moment @param {Place} place */
function actualType({ program, memory }, { type, address }) {
    const link = type.link === undefined ? undefined : memory.word(address + type.link);
    return (link && program.types.find((other) => other.vmt === link)) || type;
}

/** @param {Block} block */
function blockName(block) {
    return `(${pointerText(block.pointer)})^`;
}

/** @type {WeakMap<Moment, Heap>} */
const heaps = new WeakMap();

/** @param {Moment} moment */
export function heapOf(moment) {
    const heap = heaps.get(moment) ?? new Heap(moment, true);
    heaps.set(moment, heap);
    return heap;
}

/** @type {WeakMap<Moment, Heap>} */
const nearHeaps = new WeakMap();

/** As much of it as is quickly had. @param {Moment} moment */
export function nearHeapOf(moment) {
    if (moment.blocks.length <= MANY_BLOCKS) return heapOf(moment);
    const heap = heaps.get(moment) ?? nearHeaps.get(moment) ?? new Heap(moment, false);
    nearHeaps.set(moment, heap);
    return heap;
}

/** By the place in the program that allocates. @type {Map<string, TraceType | undefined>} */
const allocatedTypes = new Map();

/**
 * What a block holds. Without a pointer to say so, it has the type that it was given when it was new.
 * @param {Moment} moment
 * @param {Block} block
 */
export function contentsOf(moment, block) {
    const known = nearHeapOf(moment).reached.get(block);
    if (known && known.type.kind !== "untyped") return known;
    const { run } = moment;
    const site = `${block.maker?.routine} ${block.pc}`;
    if (!allocatedTypes.has(site)) {
        const type = block.step > 0 ? nearHeapOf(run.after(block.step)).reached.get(block)?.type : undefined;
        allocatedTypes.set(site, type?.kind === "untyped" ? undefined : type);
    }
    return placeOf(block, known?.name ?? blockName(block), allocatedTypes.get(site));
}

/** The gaps between the blocks, below HeapPtr. @param {Moment} moment */
export function holesOf({ program, memory, blocks }) {
    /** @type {{address: number, size: number}[]} */
    const holes = [];
    let next = program.target(memory.pointer(program.machine.heapOrg));
    const top = program.target(memory.pointer(program.machine.heapPtr));
    for (const { address, size } of program.isProtected ? [] : [...blocks, { address: top, size: 0 }]) {
        if (address > next && address <= top) holes.push({ address: next, size: address - next });
        next = address + granted(size);
    }
    return holes;
}

/**
 * All the names of a range of bytes.
 * @param {Moment} moment
 * @param {number} address
 * @param {number} size
 * @returns {Place[]}
 */
export function placesAt(moment, address, size = 1) {
    const places = variablesAt(moment, address, size).map(({ place }) => place);
    const block = moment.blockAt(address);
    return block ? [narrowed(moment, contentsOf(moment, block), address, size), ...places] : places;
}

/**
 * As valueText, but a pointer also says where it leads.
 * @param {Moment} moment
 * @param {Place} place
 * @param {number} room
 */
export function describedValue(moment, place, room) {
    const { program, memory } = moment;
    const text = valueText(program, memory, place, room);
    const pointer = isFarPointer(place.type) ? memory.pointer(place.address) : 0;
    if (!pointer) return text;
    if (moment.danglingTarget(place.address)) return clipped(`${text}, dangling`, room);
    const target = pointee(moment, place);
    const named = variablesAt(moment, program.target(pointer), target?.type.size).find(
        (found) => found.place.address === program.target(pointer),
    );
    const value = target && valueText(program, memory, target, room);
    if (named) return clipped(`→ ${named.place.name}${value ? ` = ${value}` : ""}`, room);
    return clipped(value ? `${text} → ${value}` : text, room);
}
