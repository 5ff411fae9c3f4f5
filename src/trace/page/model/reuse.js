// Addresses that the heap has given out more than once. A pointer to one has the same bytes whether it means the
// present block or a former one, so only the time at which it was stored can tell.
import { countWhile } from "page/model/search.js";

/** @typedef {import("page/model/history.js").Block} Block */

const POINTER_SIZE = 4;

export class Reuse {
    /** By address: the blocks that have been freed there, in order. @type {Map<number, Block[]>} */
    #freed = new Map();
    /** By a pointer's own address: the offsets in the events that set it to one. @type {Map<number, number[]>} */
    #stores = new Map();

    /** @param {import("page/model/program.js").Program} program */
    constructor(program) {
        this.program = program;
    }

    /** @param {Block} block */
    noteFree(block) {
        append(this.#freed, block.address, block);
    }

    /**
     * @param {import("page/model/memory.js").Memory} memory after the write
     * @param {number} address
     * @param {number} size
     * @param {number} now
     */
    noteWrite(memory, address, size, now) {
        if (!this.#freed.size) return;
        // A write may hold only the bytes that have changed.
        let pointer = memory.pointer(address - POINTER_SIZE);
        for (let at = address - POINTER_SIZE + 1; at < address + size; at++) {
            pointer = (pointer >>> 8) + memory.byte(at + POINTER_SIZE - 1) * 0x1000000;
            if (this.#freed.has(this.program.target(pointer))) append(this.#stores, at, now);
        }
    }

    /**
     * The freed block that a pointer meant when it was stored, if another has its room now.
     * @param {number} address of the pointer itself
     * @param {number} target
     * @param {Block} present the block that is there
     * @param {number} now
     */
    formerTarget(address, target, present, now) {
        const freed = present.isNew ? this.#freed.get(target) : undefined;
        if (!freed) return undefined;
        const stores = this.#stores.get(address) ?? [];
        const stored = stores[countWhile(stores, (offset) => offset <= now) - 1] ?? 0;
        const former = freed[countWhile(freed, ({ died }) => died < stored)];
        return former && former.died < present.born ? former : undefined;
    }
}

/** @template T @param {Map<number, T[]>} lists @param {number} key @param {T} item */
function append(lists, key, item) {
    if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
