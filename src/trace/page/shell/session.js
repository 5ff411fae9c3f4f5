// Where the reader is in the run, and what they have chosen; and the ways to move.
import { clamp } from "page/model/text.js";

export class Session {
    /** @type {TraceVariable | undefined} */
    variable;
    /** The address that the memory view stays at; otherwise it follows the run. @type {number | undefined} */
    address;
    /** Whether the last move was by one instruction. */
    isByInstruction = false;
    onChange = () => {};

    /** @param {import("page/model/run.js").Run} run */
    constructor(run) {
        this.run = run;
        this.moment = run.after(0);
    }

    get step() {
        return this.moment.step;
    }

    /** @param {number | undefined} step */
    goTo(step) {
        if (step === undefined || Number.isNaN(step)) return;
        this.moment = this.run.after(clamp(Math.round(step), 0, this.run.steps));
        this.isByInstruction = false;
        this.onChange();
    }

    /** Forwards, a step that is under way is finished first. @param {number} count */
    moveBy(count) {
        const isUnderWay = this.moment.state.offset < this.run.ends[this.step];
        this.goTo(this.step + count - (isUnderWay && count > 0 ? 1 : 0));
    }

    /** @param {1 | -1} direction */
    moveByInstruction(direction) {
        const { run, step } = this;
        const steps = [step - 2, step - 1, step, step + 1].filter((one) => one >= 0 && one <= run.steps);
        const stops = steps.flatMap((one) => run.stopsIn(one));
        const next = stops.indexOf(this.moment.state.offset) + direction;
        if (stops[next] === undefined) return;
        this.moment = run.between(stops[next - 1] ?? stops[next], stops[next]);
        this.isByInstruction = true;
        this.onChange();
    }

    /** To the nearest step of the running routine, or of a caller. @param {1 | -1} direction */
    moveOver(direction) {
        const { run, step } = this;
        const from = run.running[step];
        const isWanted = (/** @type {number} */ other) => {
            const there = run.running[other];
            return !from || !there || (there.process === from.process && there.depth <= from.depth);
        };
        this.goTo(run.search(step, direction, isWanted) ?? direction * Infinity);
    }

    /** To the return of the running routine, or back to its call. @param {1 | -1} direction */
    moveOut(direction) {
        const { top } = this.moment;
        const left = direction < 0 && top?.start === this.step ? top.parent : top;
        this.goTo(direction > 0 ? left?.end : left?.start);
    }

    /** To an error or an overrun. @param {1 | -1} direction */
    moveToTrouble(direction) {
        this.goTo(this.run.search(this.step, direction, (step) => this.run.isTroubled(step)));
    }

    /**
     * Round the end of the run, if need be.
     * @param {import("page/model/program.js").SourcePlace} place
     * @param {1 | -1} direction
     */
    goToLine({ file, line }, direction) {
        const { run } = this;
        const isThere = (/** @type {number} */ step) =>
            run.sourceOf(step)?.line === line && run.sourceOf(step)?.file === file;
        this.goTo(
            run.search(this.step, direction, isThere) ??
                run.search(direction > 0 ? 0 : run.steps + 1, direction, isThere),
        );
    }

    /** Choosing it again lets it go. @param {TraceVariable | undefined} variable @param {number | undefined} address */
    choose(variable, address) {
        this.variable = variable === this.variable ? undefined : variable;
        this.look(this.variable && address);
    }

    /** @param {number | undefined} address */
    look(address) {
        this.address = address;
        this.onChange();
    }

    /**
     * Goes to a step, or looks at a variable or an address. Returns whether the text is any of those.
     * @param {string} text `120`, `Count`, `B800:0000` or `$B8000`
     */
    find(text) {
        const { run, moment } = this;
        const pair = /^\$?([\da-f]{1,4}):\$?([\da-f]{1,4})$/i.exec(text);
        const isNamed = (/** @type {{name: string}} */ { name }) => name.toUpperCase() === text.toUpperCase();
        const slot = moment.slots.findLast(isNamed);
        const variable = slot?.variable ?? run.trace.variables.find(isNamed);
        if (/^\d[\d,]*$/.test(text)) this.goTo(Number(text.replaceAll(",", "")) - run.numberOf(0));
        else if (pair) this.look(run.program.linear(parseInt(pair[1], 16), parseInt(pair[2], 16)));
        else if (/^\$[\da-f]{1,5}$/i.test(text)) this.look(parseInt(text.slice(1), 16));
        else if (!variable) return false;
        else {
            this.variable = variable;
            this.look(slot?.address);
        }
        return true;
    }
}
