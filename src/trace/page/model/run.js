// The recorded run: an index of its steps, and snapshots from which any of them is soon reached.
import { History } from "page/model/history.js";
import { Moment } from "page/model/moment.js";
import { Program } from "page/model/program.js";
import { Effects, Event, Replay } from "page/model/replay.js";
import { countWhile } from "page/model/search.js";
import { State } from "page/model/state.js";

/** @typedef {import("page/model/history.js").Activation} Activation */

const SNAPSHOTS = 400;
const LEAST_SNAPSHOT_GAP = 1 << 14;

/** The events that the timeline marks, and that a search can stop at. */
export const Mark = Object.freeze({ OUTPUT: 1, TROUBLE: 2 });

export class Run {
    /** @type {State[]} */
    #snapshots = [];

    /** @param {TraceFile} trace @param {Uint8Array} events */
    constructor(trace, events) {
        this.trace = trace;
        this.program = new Program(trace);
        this.history = new History(this.program, events);
        /** Step 0 is the state before the first step of the window. */
        this.steps = trace.window.steps;
        /** By step: the offset in the events where it ends. */
        this.ends = new Uint32Array(this.steps + 1);
        /** By step: where it starts. @type {(Activation | null)[]} */
        this.running = new Array(this.steps + 1).fill(null);
        this.pcs = new Uint32Array(this.steps + 1);
        this.marks = new Uint8Array(this.steps + 1);
        this.last = this.#index(events);
        this.history.finish();
    }

    /** @param {Uint8Array} events */
    #index(events) {
        const state = new State();
        state.step = -this.trace.window.leadIn;
        const replay = new Replay(this.history, state);
        replay.isFirstPass = true;
        const gap = Math.max(events.length / SNAPSHOTS, LEAST_SNAPSHOT_GAP);
        for (let due = 0; replay.offset < events.length;) {
            if (replay.offset >= due) {
                this.#snapshots.push(state.copy());
                due = replay.offset + gap;
            }
            const kind = replay.next();
            if (kind === Event.STEP && state.step > 0) {
                this.ends[state.step - 1] = replay.offset - 1;
                this.pcs[state.step] = state.stack.pc;
                this.running[state.step] = this.history.shown(state.stack.top);
            } else if (kind === Event.OUTPUT && state.step > 0) {
                this.marks[state.step] |= Mark.OUTPUT;
            } else if ((kind === Event.ERROR || kind === Event.OVERRUN) && state.step > 0) {
                this.marks[state.step] |= Mark.TROUBLE;
            }
        }
        this.ends[this.steps] = events.length;
        this.running[0] = this.running[1] ?? null;
        return state;
    }

    /** The number that the whole run gives to a step of the window. @param {number} step */
    numberOf(step) {
        return step + this.trace.window.first - 1;
    }

    /** The step that an offset in the events lies in, or ends. @param {number} offset */
    stepAt(offset) {
        return Math.min(
            countWhile(this.ends, (end) => end < offset),
            this.steps,
        );
    }

    /** Whether it has an error or an overrun. @param {number} step */
    isTroubled(step) {
        return (this.marks[step] & Mark.TROUBLE) > 0;
    }

    /** @param {number} step */
    sourceOf(step) {
        const activation = this.running[step];
        return activation && step > 0 ? this.program.sourceAt(activation.routine, this.pcs[step]) : undefined;
    }

    /** @param {number} offset */
    #replayTo(offset) {
        const snapshot = this.#snapshots.findLast((state) => state.offset <= offset) ?? new State();
        const replay = new Replay(this.history, snapshot.copy());
        replay.runTo(offset);
        return replay;
    }

    /** The offsets at which each instruction of a step has been executed. @param {number} step */
    stopsIn(step) {
        const end = this.ends[step];
        const stops = [];
        for (const replay = this.#replayTo(this.ends[Math.max(step - 1, 0)]); replay.offset < end;) {
            const kind = replay.next();
            // The scheduler's work belongs to the instruction before it.
            if (kind === Event.PROCESS) return [...stops.slice(0, -1), end];
            if (kind === Event.INTEGER || kind === Event.VALUE || kind === Event.AT) stops.push(replay.offset);
        }
        return [...stops.filter((stop) => stop < end), end];
    }

    /** The state at `end`, with what has happened since `start`. @param {number} start @param {number} end */
    between(start, end) {
        const replay = this.#replayTo(start);
        const { state } = replay;
        const before = state.copy();
        const effects = (replay.effects = new Effects());
        for (let isUnderWay = false; replay.offset < end;) {
            const { top, pc } = state.stack;
            if (!isUnderWay && top && state.process === before.process)
                effects.statements.push({ activation: top, pc });
            isUnderWay = replay.next() !== Event.AT;
        }
        return new Moment(this, before, state, effects);
    }

    /** @param {number} step */
    after(step) {
        return this.between(this.ends[Math.max(step - 1, 0)], this.ends[step]);
    }

    /**
     * The nearest step in a direction that passes a test, or undefined.
     * @param {number} from
     * @param {1 | -1} direction
     * @param {(step: number) => boolean} isWanted
     */
    search(from, direction, isWanted) {
        for (let step = from + direction; step > 0 && step <= this.steps; step += direction)
            if (isWanted(step)) return step;
        return undefined;
    }
}
