// One place in the run, as the views see it: the state, the state before, and what happened between them.
import { liveSlots } from "page/model/places.js";
import { countWhile } from "page/model/search.js";

/**
 * @typedef {import("page/model/history.js").Activation} Activation
 * @typedef {import("page/model/state.js").State} State
 *
 * @typedef {object} Frame
 * @property {Activation} activation
 * @property {number} pc of its next statement; in an outer frame, of the call
 * @property {number} sp the lowest address that it uses
 */

export class Moment {
    /** @type {import("page/model/places.js").Slot[] | undefined} */
    #slots;
    /** @type {import("page/model/history.js").Block[] | undefined} */
    #blocks;

    /**
     * @param {import("page/model/run.js").Run} run
     * @param {State} before
     * @param {State} state
     * @param {import("page/model/replay.js").Effects} effects
     */
    constructor(run, before, state, effects) {
        this.run = run;
        this.program = run.program;
        this.history = run.history;
        this.before = before;
        this.state = state;
        this.memory = state.memory;
        this.effects = effects;
        /** If the scheduler has just chosen another process, the views stay with the one that ran. */
        this.nextProcess = state.process;
        if (state.stacks[before.process].top) state.stack = state.stacks[(state.process = before.process)];
        this.step = run.stepAt(state.offset);
        /** The running activation. */
        this.top = run.history.shown(state.stack.top);
    }

    /** A process's frames, the oldest first. @param {number} process */
    frames(process = this.state.process) {
        /** @type {Frame[]} */
        const frames = [];
        const stack = this.state.stacks[process];
        let pc = stack?.pc ?? 0;
        let sp = stack?.top ? stack.top.bp - stack.used : 0;
        for (let activation = stack?.top; activation?.process === process; activation = activation.caller) {
            frames.push({ activation, pc, sp });
            const routine = this.program.routines[activation.routine];
            pc = activation.callPc;
            sp = activation.bp + routine.linkageBytes + routine.parameterBytes;
        }
        return frames.reverse();
    }

    /** Those of every process. */
    allFrames() {
        return this.state.stacks.flatMap((_, process) => this.frames(process));
    }

    /** The variables that exist. */
    get slots() {
        return (this.#slots ??= liveSlots(this));
    }

    /** The heap's blocks that are in use, by address. */
    get blocks() {
        const now = this.state.offset;
        return (this.#blocks ??= this.history.blocks
            .filter((block) => block.born <= now && now < block.died)
            .sort((a, b) => a.address - b.address));
    }

    /** @param {number} address */
    blockAt(address) {
        const block = this.blocks[countWhile(this.blocks, (one) => one.address <= address) - 1];
        return block && address < block.address + block.size ? block : undefined;
    }

    /** The latest block that was at an address, and has been freed. @param {number} address */
    freedBlockAt(address) {
        return this.history.blocks.findLast(
            (block) =>
                block.died <= this.state.offset && block.address <= address && address < block.address + block.size,
        );
    }

    /**
     * The freed block that a pointer leads to. Its room may have been given to another since.
     * @param {number} address of the pointer itself
     */
    danglingTarget(address) {
        const pointer = this.memory.pointer(address);
        if (!pointer) return undefined;
        const target = this.program.target(pointer);
        const present = this.blockAt(target);
        return present
            ? this.history.reuse.formerTarget(address, target, present, this.state.offset)
            : this.freedBlockAt(target);
    }

    /** The block in use that a pointer leads to, unless it dangles. @param {number} address of the pointer itself */
    soundTarget(address) {
        const block = this.blockAt(this.program.target(this.memory.pointer(address)));
        return block && !this.danglingTarget(address) ? block : undefined;
    }

    /** The segment of the stack that an activation lies in. @param {Activation} activation */
    stackSegmentOf(activation) {
        return this.state.passports[activation.process]?.segment ?? this.program.machine.stackSegment;
    }

    /** Where the running routine goes on. */
    get next() {
        const frame = this.frames().findLast(({ activation }) => activation === this.top);
        return frame && this.program.sourceAt(frame.activation.routine, frame.pc);
    }

    /** The line that has just run, wholly or in part. */
    get source() {
        return this.run.sourceOf(this.step);
    }

    get isLast() {
        return this.state.offset === this.history.events.length;
    }
}
