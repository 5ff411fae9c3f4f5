// Sentences about the scheduler, the overlay manager and the pager.
import { expressionStack } from "page/model/instructions.js";
import { overlaysOf, processName } from "page/model/managers.js";
import { MOST_NAMED } from "page/model/text.js";

/** @typedef {import("page/model/moment.js").Moment} Moment */

/** @param {Moment} moment @returns {string[]} */
export function processNews({ before, state, nextProcess }) {
    const sentences = state.passports
        .flatMap((now, number) => {
            const was = before.passports[number];
            const name = processName(state, number);
            if (!was) return number ? [`Starts process ${name}.`] : [];
            if (now.awaited && now.awaited !== was.awaited) return [`${name} waits for ${now.awaited}.`];
            return was.awaited && !now.awaited ? [`${name} is woken.`] : [];
        })
        .slice(0, MOST_NAMED);
    const isSwitch = nextProcess !== before.process && state.passports[nextProcess];
    return isSwitch ? [...sentences, `${processName(state, nextProcess)} runs next.`] : sentences;
}

/** A process may lose its turn with a value half worked out. @param {Moment} moment @returns {string[]} */
export function interruption(moment) {
    const last = moment.nextProcess !== moment.state.process && expressionStack(moment).at(-1);
    if (!last) return [];
    const held = last.text.includes(":") ? "" : `, with ${last.text} on its expression stack`;
    return [`Loses its turn within the statement${held}.`];
}

/** @param {Moment} moment @returns {string[]} */
export function overlayNews({ run, before, state }) {
    const earlier = overlaysOf(before);
    return overlaysOf(state)
        .reverse()
        .sort((a, b) => Math.sign(a.segment) - Math.sign(b.segment))
        .flatMap((now) => {
            const was = earlier.find(({ unit }) => unit === now.unit);
            const { name } = run.trace.units[now.unit];
            if (!was) return [];
            if (now.loads > was.loads) return [`Overlay ${name} is read into the buffer.`];
            if (now.evictions > was.evictions) return [`Overlay ${name} is dropped.`];
            if (now.isReprieved && !was.isReprieved) return [`${name} was on probation, and is reprieved.`];
            return now.isOnProbation && !was.isOnProbation ? [`${name} goes on probation.`] : [];
        });
}

/** @param {Moment} moment @returns {string[]} */
export function pagerNews({ before, state }) {
    return state.buffers.flatMap((now, number) => {
        const was = before.buffers[number];
        const locks = now.holder && !was?.holder;
        if (now.page === was?.page) return locks ? [`A string constant locks buffer ${number}.`] : [];
        return [
            `Page ${now.page} is read into buffer ${number}${was ? `, in place of page ${was.page}` : ""}` +
                `${locks ? ", and locked" : ""}.`,
        ];
    });
}
