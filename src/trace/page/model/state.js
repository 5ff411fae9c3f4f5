// The machine at one place in the events.
import { Memory } from "page/model/memory.js";

/**
 * @typedef {import("page/model/history.js").Activation} Activation
 *
 * @typedef {object} Stack
 * @property {Activation | null} top
 * @property {number} pc of the statement that is next in it
 * @property {number} used bytes from BP down to SP
 * @property {(number | string)[]} values what the instructions of the statement under way have pushed
 *
 * @typedef {object} Passport
 * @property {number} parent
 * @property {number} number as the program knows it
 * @property {string} name
 * @property {string} state
 * @property {number} priority
 * @property {number} segment of its stack
 * @property {number} size
 * @property {string} awaited
 *
 * @typedef {{kind: string, name: string, waiters: number[]}} Queue
 * @typedef {{page: number, count: number, lastUsed: number, holder: number}} SwapBuffer
 * @typedef {{origin: number, next: number, end: number, retry: number, units: number[]}} Ring
 */

export class State {
    offset = 0;
    /** Counted from the start of the window. */
    step = 0;
    memory = new Memory();
    /** How many of History's activations and pieces there have been. */
    calls = 0;
    pieces = 0;
    process = 0;
    /** The running process's. @type {Stack} */
    stack = { top: null, pc: 0, used: 0, values: [] };
    /** By process. @type {Stack[]} */
    stacks = [this.stack];
    /** The result of the latest call or allocation, until a variable can have taken it. */
    result = 0;
    /** By process, with holes. @type {Passport[]} */
    passports = [];
    /** By address. @type {Map<number, Queue>} */
    queues = new Map();
    /** @type {Ring | null} */
    ring = null;
    /** @type {SwapBuffer[]} */
    buffers = [];
    /** Of a graphics mode. @type {{file: Uint8Array, step: number} | null} */
    picture = null;
    pager = { executing: -1, events: 0, reads: 0 };

    /** @returns {State} */
    copy() {
        const stacks = this.stacks.map((stack) => ({ ...stack, values: stack.values.slice() }));
        return Object.assign(new State(), this, {
            memory: this.memory.copy(),
            stacks,
            stack: stacks[this.process],
            passports: this.passports.slice(),
            queues: new Map(this.queues),
            buffers: this.buffers.slice(),
        });
    }
}
