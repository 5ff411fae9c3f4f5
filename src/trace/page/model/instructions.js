// Where a moment stands within its P-code statement.
import { pointerText } from "page/model/text.js";

/** @typedef {import("page/model/moment.js").Moment} Moment */

/** The instruction that has just been executed, as the P-code view marks it. @param {Moment} moment */
export function executedInstruction({ program, effects, state }) {
    const last = effects.statements.at(-1);
    const instruction = last && program.statementAt(last.activation.routine, last.pc).at(state.stack.values.length - 1);
    return last && instruction && { routine: last.activation.routine, instruction };
}

/** What is on the expression stack, the bottom first. @param {Moment} moment */
export function expressionStack({ program, state }) {
    const { top, pc } = state.stack;
    const statement = top ? program.statementAt(top.routine, pc) : [];
    /** @type {{text: string, source: string}[]} */
    const stack = [];
    state.stack.values.forEach((value, i) => {
        const { op = "", pops = 0, remark = "" } = statement[i] ?? {};
        const isAddress = /_ADDR$|^(INDEX|FIELD|MAKE_FAR|FAR_ADD|STACK_POINTER)$/.test(op);
        stack.length -= Math.min(pops, stack.length);
        stack.push({
            text: typeof value === "number" && isAddress ? pointerText(value >>> 0) : String(value),
            source: remark || op,
        });
    });
    return stack;
}
