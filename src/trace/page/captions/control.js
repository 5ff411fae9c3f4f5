// Sentences about calls, returns, tests and jumps.
import { slotOf } from "page/model/places.js";
import { displayOf } from "page/model/scope.js";
import { counted, MOST_NAMED, some } from "page/model/text.js";
import { valueText } from "page/model/values.js";

/** @typedef {import("page/model/moment.js").Moment} Moment */

/** @param {Moment} moment @returns {string[]} */
export function entry({ effects, program }) {
    const first = effects.statements[0];
    if (!first || first.pc !== 0) return [];
    const { name, main, frameBytes } = program.routines[first.activation.routine];
    if (main) return ["The main program begins."];
    return [`${name} begins${frameBytes ? `, and makes room for ${counted(frameBytes, "byte")} of its own` : ""}.`];
}

/** @param {Moment} moment @returns {string[]} */
export function control(moment) {
    const { effects, history, program } = moment;
    /** @param {import("page/model/history.js").Activation} activation */
    const isOwn = (activation) => !program.routines[activation.routine].standard;
    const ended = effects.returns.filter(isOwn).map((activation) => {
        const result = history.result(activation);
        const { caller, callPc, parent } = activation;
        if (!caller || !parent || caller.process !== activation.process) return `${history.label(activation)} ends.`;
        const line = program.lineName(program.sourceAt(caller.routine, callPc));
        const place = `${program.routines[parent.routine].name} at ${line}`;
        return `${history.label(activation)} returns ${result && `${result} `}to ${place}, and its record is popped.`;
    });
    const begun = effects.calls
        .filter((activation) => activation.caller?.process === activation.process && isOwn(activation))
        .map((activation) => `Calls ${history.label(activation)}, and pushes its record.`);
    return [...ended, ...begun].slice(0, MOST_NAMED);
}

/** Not those that a built-in calls, such as a text file's driver. @param {Moment} moment @returns {string[]} */
export function standardCalls({ effects, program }) {
    const names = effects.calls
        .filter(({ routine, caller, parent }) => program.routines[routine].standard && caller === parent)
        .filter(
            ({ caller, callPc }) => caller && program.statementAt(caller.routine, callPc).at(-1)?.op.startsWith("CALL"),
        )
        .map(({ routine }) => program.routines[routine].name);
    return names.length ? [`Calls ${some([...new Set(names)])}.`] : [];
}

/** The variables that a test has loaded by name, with their values. @param {Moment} moment */
function testedValues(moment) {
    const { program, effects } = moment;
    const texts = effects.statements.flatMap(({ activation, pc }) =>
        program.statementAt(activation.routine, pc).flatMap(({ op, operands }) => {
            const owner = {
                LOAD_GLOBAL: null,
                LOAD_LOCAL: activation,
                LOAD_OUTER: displayOf(program, activation)[operands[0]],
            }[op];
            if (owner === undefined) return [];
            const variable = program
                .variablesOf(owner?.routine ?? -1)
                .find(
                    ({ offset, segment, reference }) =>
                        offset === operands.at(-1) &&
                        !reference &&
                        segment === (owner ? null : program.machine.dataSegment),
                );
            const slot = variable && slotOf(moment, variable, owner);
            return slot && slot.type.size <= 10
                ? [`${slot.name} = ${valueText(program, moment.memory, slot, 20)}`]
                : [];
        }),
    );
    return [...new Set(texts)];
}

/** For a step that has had no other effect. @param {Moment} moment */
export function movement(moment) {
    const { program, effects } = moment;
    const ops = effects.statements.map(({ activation, pc }) => program.statementAt(activation.routine, pc).at(-1)?.op);
    const next = program.lineName(moment.next);
    if (ops.some((op) => op === "JUMP_IF" || op === "JUMP_UNLESS" || op === "CASE")) {
        const values = testedValues(moment);
        const test = ops.includes("CASE") ? "Chooses a case" : "Tests the condition";
        return `${test}${values.length ? `, with ${some(values)},` : ""} and goes to ${next}.`;
    }
    if (ops.some((op) => op?.startsWith("ARG"))) return "Pushes arguments for a call.";
    const goesBack = ops.includes("JUMP") && (moment.next?.line ?? 0) <= (moment.source?.line ?? 0);
    return `Goes ${goesBack ? "back" : "on"} to ${next}.`;
}
