// The state of the overlay manager, the pager and the scheduler, as the events give it.

/** @typedef {import("page/model/state.js").State} State */

const UNIT_WORDS = 6;
const HALVING_PERIOD = 256;

/** Each overlay, those that are loaded first and the oldest of them first. @param {State} state */
export function overlaysOf({ ring }) {
    return Array.from({ length: (ring?.units.length ?? 0) / UNIT_WORDS }, (_, i) => {
        const [unit, segment, paragraphs, flags, loads, evictions] = ring?.units.slice(i * UNIT_WORDS) ?? [];
        return {
            unit,
            segment,
            paragraphs,
            isOnProbation: !!(flags & 1),
            isReprieved: !!(flags & 2),
            loads,
            evictions,
        };
    });
}

/** A buffer's count, with the halvings since its last use. @param {State} state @param {number} number */
export function countOf({ buffers, pager }, number) {
    const { count, lastUsed } = buffers[number];
    const halvings = Math.floor(pager.events / HALVING_PERIOD) - Math.floor((lastUsed - 1) / HALVING_PERIOD);
    return Math.floor(count / 2 ** halvings);
}

/**
 * With its number, if another has the same name.
 * @param {import("page/model/state.js").State} state
 * @param {number} process
 */
export function processName({ passports }, process) {
    const own = passports[process];
    if (!own) return "";
    return passports.some((other) => other !== own && other.name === own.name)
        ? `${own.name} #${own.number}`
        : own.name;
}
