// The overlay manager's and the pager's state, as the events give it.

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

/** @param {import("page/model/moment.js").Moment} moment @returns {string[]} */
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

/** @param {import("page/model/moment.js").Moment} moment @returns {string[]} */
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
