// What each event does to a State. The numbers are the rows of src/trace/events.def.
import { Reader } from "page/model/reader.js";

/**
 * @typedef {import("page/model/history.js").Activation} Activation
 * @typedef {import("page/model/state.js").State} State
 * @typedef {{index: number, low: number, count: number, array: number, stride: number, element: number}} Overrun
 */

export const Event = Object.freeze({
    STEP: 0,
    AT: 1,
    INTEGER: 2,
    VALUE: 3,
    WRITE: 4,
    CALL: 5,
    RETURN: 6,
    OUTPUT: 7,
    INPUT: 8,
    ALLOCATE: 9,
    FREE: 10,
    BLOCK: 11,
    OVERRUN: 12,
    ERROR: 13,
    RING: 14,
    BUFFER: 15,
    PAGER: 16,
    PROCESS: 17,
    PASSPORT: 18,
    QUEUE: 19,
    PICTURE: 20,
});

/** What happened during some events, for a caption and for highlights. */
export class Effects {
    /** @type {{activation: Activation, pc: number}[]} */
    statements = [];
    /** @type {{address: number, size: number}[]} */
    writes = [];
    /** @type {Activation[]} */
    calls = [];
    /** @type {Activation[]} */
    returns = [];
    /** @type {{pointer: number, size: number}[]} */
    allocations = [];
    /** @type {{pointer: number, size: number}[]} */
    frees = [];
    /** @type {Overrun[]} */
    overruns = [];
    /** @type {string[]} */
    errors = [];

    /** @param {number} address @param {number} size */
    hasWritten(address, size) {
        return this.writes.some((write) => write.address < address + size && address < write.address + write.size);
    }
}

export class Replay extends Reader {
    /** @type {Effects | null} */
    effects = null;
    isFirstPass = false;

    /** @param {import("page/model/history.js").History} history @param {State} state which it changes */
    constructor(history, state) {
        super(history.events, state.offset);
        this.history = history;
        this.state = state;
    }

    /** @param {number} end an offset in the events */
    runTo(end) {
        while (this.offset < end) this.next();
        return this.state;
    }

    /** Applies one event, and returns its kind. */
    next() {
        const { state } = this;
        const kind = this.events[this.offset++];
        switch (kind) {
            case Event.STEP:
                state.step++;
                state.result = 0;
                break;
            case Event.AT:
                this.#at();
                break;
            case Event.INTEGER:
                state.stack.values.push(this.signed());
                break;
            case Event.VALUE:
                state.stack.values.push(this.text());
                break;
            case Event.WRITE:
                this.#write();
                break;
            case Event.CALL:
                this.#call();
                break;
            case Event.RETURN:
                this.#return();
                break;
            case Event.OUTPUT:
            case Event.INPUT:
                this.#text(kind === Event.INPUT);
                break;
            case Event.ALLOCATE:
            case Event.BLOCK:
                this.#block(kind === Event.ALLOCATE);
                break;
            case Event.FREE:
                this.#free();
                break;
            case Event.OVERRUN:
                this.#overrun();
                break;
            case Event.ERROR:
                this.#error();
                break;
            case Event.RING:
                this.#ring();
                break;
            case Event.BUFFER:
                this.#buffer();
                break;
            case Event.PAGER:
                state.pager = { executing: this.signed(), events: this.unsigned(), reads: this.unsigned() };
                break;
            case Event.PROCESS:
                this.#process();
                break;
            case Event.PASSPORT:
                this.#passport();
                break;
            case Event.QUEUE:
                this.#queue();
                break;
            case Event.PICTURE:
                this.#picture();
                break;
            default:
                throw new Error(`the trace has an unknown event, of kind ${kind}`);
        }
        state.offset = this.offset;
        return kind;
    }

    #at() {
        const { stack } = this.state;
        stack.pc = this.unsigned();
        stack.used = this.unsigned();
        if (stack.values.length) stack.values.length = 0;
    }

    #write() {
        const address = this.unsigned();
        const size = this.unsigned();
        this.state.memory.write(address, this.events, this.offset, size);
        this.offset += size;
        if (this.isFirstPass && this.state.step > 0) this.history.noteWrite(address);
        if (this.isFirstPass) this.history.reuse.noteWrite(this.state.memory, address, size, this.offset);
        this.effects?.writes.push({ address, size });
    }

    #call() {
        const { state, history } = this;
        const { stack } = state;
        const routine = this.unsigned();
        const bp = this.unsigned();
        const argumentsAt = this.skip();
        if (this.isFirstPass) {
            const from = stack.top ? stack : (state.stacks[state.passports[state.process]?.parent] ?? stack);
            history.addActivation({
                routine,
                bp,
                process: state.process,
                caller: from.top,
                callPc: from.pc,
                start: state.step,
                argumentsAt,
            });
        }
        stack.top = history.activations[state.calls++];
        stack.pc = stack.used = 0;
        this.effects?.calls.push(stack.top);
    }

    #return() {
        const { state } = this;
        const { stack } = state;
        state.result = this.unsigned();
        const resultAt = this.skip();
        const ended = stack.top;
        if (!ended) return;
        ended.end = state.step;
        ended.resultAt = resultAt;
        stack.top = ended.caller?.process === ended.process ? ended.caller : null;
        stack.pc = ended.callPc;
        this.effects?.returns.push(ended);
    }

    /** @param {boolean} isInput */
    #text(isInput) {
        const at = this.skip();
        if (this.isFirstPass) this.history.pieces.push({ at, isInput });
        this.state.pieces++;
    }

    /** @param {boolean} isNew */
    #block(isNew) {
        const { state, history } = this;
        const pointer = this.unsigned();
        const size = this.unsigned();
        if (isNew) state.result = pointer;
        if (isNew) this.effects?.allocations.push({ pointer, size });
        if (!this.isFirstPass) return;
        const address = history.program.target(pointer);
        const { top: maker, pc } = state.stack;
        const [born, step] = [this.offset, state.step];
        history.addBlock({ pointer, address, size, isNew, born, died: Infinity, step, maker, pc });
    }

    #free() {
        const pointer = this.unsigned();
        const size = this.unsigned();
        if (this.isFirstPass) this.history.free(this.history.program.target(pointer), this.offset);
        this.effects?.frees.push({ pointer, size });
    }

    #overrun() {
        const [index, low] = [this.signed(), this.signed()];
        const [count, array, stride] = [this.unsigned(), this.unsigned(), this.unsigned()];
        const { program } = this.history;
        const element = program.linear(array >>> 16, (array + Math.imul(index - low, stride)) & 0xffff);
        this.effects?.overruns.push({ index, low, count, array: program.target(array), stride, element });
    }

    #error() {
        const text = this.text();
        this.effects?.errors.push(text);
    }

    #ring() {
        const [origin, next, end, retry] = [this.unsigned(), this.unsigned(), this.unsigned(), this.unsigned()];
        this.state.ring = { origin, next, end, retry, units: this.list() };
    }

    #buffer() {
        const number = this.unsigned();
        const [page, count, lastUsed, holder] = [this.unsigned(), this.unsigned(), this.unsigned(), this.unsigned()];
        this.state.buffers[number] = {
            page: this.history.program.pageIndexes.get(page) ?? page,
            count,
            lastUsed,
            holder,
        };
    }

    #process() {
        const { state } = this;
        state.process = this.unsigned();
        state.stack = state.stacks[state.process] ??= { top: null, pc: 0, used: 0, values: [] };
    }

    #passport() {
        const process = this.unsigned();
        const passport = {
            parent: this.signed(),
            number: this.unsigned(),
            name: this.text(),
            state: this.text(),
            priority: this.signed(),
            segment: this.unsigned(),
            size: this.unsigned(),
            awaited: this.text().replace(/ = \d+$/, ""),
        };
        if (passport.state === "absent") delete this.state.passports[process];
        else this.state.passports[process] = passport;
    }

    #picture() {
        const file = this.bytes();
        this.state.picture = file.length ? { file, step: this.state.step } : null;
        this.history.usesScreen = true;
    }

    #queue() {
        const address = this.unsigned();
        this.state.queues.set(address, { kind: this.text(), name: this.text(), waiters: this.list() });
    }
}
