// What has a beginning and an end in a run: activations, heap blocks and pieces of output. The first pass over the
// events gathers them, so that a State need only point here.
import { Reader } from "page/model/reader.js";
import { Reuse } from "page/model/reuse.js";

/**
 * @typedef {object} Activation
 * @property {number} routine
 * @property {number} bp
 * @property {number} process
 * @property {Activation | null} caller the one below it on the stack; for a process, the one that started it
 * @property {number} callPc where the caller stands
 * @property {Activation | null} parent the nearest caller that is not of a standard unit
 * @property {Activation[]} children
 * @property {number} row its place in History.rows
 * @property {number} depth in the tree
 * @property {number} start a step
 * @property {number} end a step, or Infinity
 * @property {number} argumentsAt an offset in the events
 * @property {number} resultAt the same, or 0
 *
 * @typedef {object} Block
 * @property {number} pointer
 * @property {number} address
 * @property {number} size
 * @property {boolean} isNew if not, it is older than the window, or what is left of a larger one
 * @property {number} born an offset in the events
 * @property {number} died the same, or Infinity
 * @property {number} step of its allocation
 * @property {Activation | null} maker
 * @property {number} pc in its maker
 */

const GRANULE = 8;

/** @param {number} size */
export function granted(size) {
    return Math.ceil(size / GRANULE) * GRANULE;
}

export class History {
    /** @param {import("page/model/program.js").Program} program @param {Uint8Array} events */
    constructor(program, events) {
        this.program = program;
        this.events = events;
        /** In the order of their calls. @type {Activation[]} */
        this.activations = [];
        /** @type {Activation[]} */
        this.roots = [];
        /** The tree in preorder. @type {Activation[]} */
        this.rows = [];
        /** @type {Block[]} */
        this.blocks = [];
        /** @type {Map<number, Block>} */
        this.unfreed = new Map();
        this.reuse = new Reuse(program);
        /** @type {{at: number, isInput: boolean}[]} */
        this.pieces = [];
        this.usesScreen = program.trace.units.some(({ name, standard }) => standard && name === "Crt");
    }

    /**
     * Without Crt, plain text reaches video memory only on a terminal, and the output shows it better.
     * @param {number} address
     */
    noteWrite(address) {
        if (address >= 0xa0000 && !this.pieces.length && this.program.regionAt(address)?.kind === "video")
            this.usesScreen = true;
    }

    /** @param {Activation | null} activation @returns {Activation | null} itself, unless it is of a standard unit */
    shown(activation) {
        return activation && this.program.routines[activation.routine].standard ? activation.parent : activation;
    }

    /** @param {Pick<Activation, "routine" | "bp" | "process" | "caller" | "callPc" | "start" | "argumentsAt">} call */
    addActivation({ routine, bp, process, caller, callPc, start, argumentsAt }) {
        const parent = this.shown(caller);
        const depth = parent ? parent.depth + 1 : 0;
        /** @type {Activation} */
        const activation = {
            routine,
            bp,
            process,
            caller,
            callPc,
            parent,
            children: [],
            row: -1,
            depth,
            start,
            end: Infinity,
            argumentsAt,
            resultAt: 0,
        };
        this.activations.push(activation);
        if (!this.program.routines[routine].standard) (parent?.children ?? this.roots).push(activation);
    }

    /** Numbers the tree, without what ended before the first step that is shown. */
    finish() {
        /** @param {Activation} activation */
        const isShown = (activation) => activation.end > 0;
        this.roots = this.roots.filter(isShown);
        const waiting = this.roots.toReversed();
        for (let next; (next = waiting.pop());) {
            next.row = this.rows.push(next) - 1;
            if (next.start <= 0) next.children = next.children.filter(isShown);
            for (let i = next.children.length; i-- > 0;) waiting.push(next.children[i]);
        }
    }

    /** @param {Block} block */
    addBlock(block) {
        this.blocks.push(block);
        this.unfreed.set(block.address, block);
    }

    /** @param {number} address @param {number} now */
    free(address, now) {
        const block = this.unfreed.get(address);
        if (!block) return;
        block.died = now;
        this.reuse.noteFree(block);
        this.unfreed.delete(address);
    }

    /** As `F(N = 3)`. @param {Activation} activation */
    label(activation) {
        const given = new Reader(this.events, activation.argumentsAt).text();
        return this.program.routines[activation.routine].name + (given && `(${given})`);
    }

    /** Empty unless it is a function that returned. @param {Activation} activation */
    result(activation) {
        return activation.resultAt ? new Reader(this.events, activation.resultAt).text() : "";
    }
}
