// Scope: where in the text a name means a variable, and which activation's variable that is.

/**
 * @typedef {import("page/model/history.js").Activation} Activation
 * @typedef {import("page/model/program.js").Program} Program
 */

/** The activation of the routine that encloses this one's. @param {Program} program @param {Activation} activation */
export function enclosing(program, activation) {
    const { parent } = program.routines[activation.routine];
    let found = parent < 0 ? null : activation.caller;
    while (found && found.routine !== parent) found = found.caller;
    return found;
}

/** By level: the activation and those that enclose it. @param {Program} program @param {Activation} activation */
export function displayOf(program, activation) {
    /** @type {Activation[]} */
    const display = [];
    for (let link = /** @type {Activation | null} */ (activation); link; link = enclosing(program, link))
        display[program.routines[link.routine].level] = link;
    return display;
}

/** @param {Program} program @param {TraceVariable} inner @param {TraceVariable} outer */
function hides(program, inner, outer) {
    if (inner === outer || inner.file !== outer.file || inner.name.toUpperCase() !== outer.name.toUpperCase())
        return false;
    let routine = inner.routine;
    while (routine >= 0 && routine !== outer.routine) routine = program.routines[routine].parent;
    return routine === outer.routine && inner.routine !== outer.routine;
}

/** @param {Program} program @param {TraceVariable} variable */
function lastLineOf(program, { routine, file }) {
    return routine < 0 ? (program.files[file]?.lines.length ?? 0) : program.routines[routine].lastLine;
}

/**
 * From its declaration to the end of its block, less the blocks that declare the name again.
 * @param {Program} program
 * @param {TraceVariable} variable
 * @returns {[number, number][]} ranges of its file's lines
 */
export function scopeOf(program, variable) {
    const hiders = program.trace.variables.filter((other) => hides(program, other, variable));
    /** @type {[number, number][]} */
    const ranges = [];
    let start = variable.line;
    for (const hider of hiders.sort((a, b) => a.line - b.line)) {
        ranges.push([start, hider.line - 1]);
        start = Math.max(start, lastLineOf(program, hider) + 1);
    }
    ranges.push([start, lastLineOf(program, variable)]);
    return ranges.filter(([first, last]) => first <= last);
}

/**
 * Makes the test of whether a step can name a variable: that of `owner`, or with none, that of any activation.
 * @param {import("page/model/run.js").Run} run
 * @param {TraceVariable} variable
 * @param {Activation | null} owner
 * @returns {(step: number) => boolean}
 */
export function visibility(run, variable, owner) {
    const { program } = run;
    const ranges = scopeOf(program, variable);
    return (step) => {
        const place = run.sourceOf(Math.max(step, 1));
        const running = run.running[step];
        if (!place || !running) return false;
        if (place.file !== variable.file) return false;
        if (!ranges.some(([first, last]) => first <= place.line && place.line <= last)) return false;
        return !owner || displayOf(program, running).includes(owner);
    };
}
