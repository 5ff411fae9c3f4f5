// The text that the program has written and read.
import { Reader } from "page/model/reader.js";
import { programText } from "page/model/text.js";

/** @typedef {{text: string, isInput: boolean, isNew: boolean}} Piece */

/**
 * The pieces from number `first` on. Neighbours of a kind are joined, so that no character of UTF-8 is split.
 * @param {import("page/model/moment.js").Moment} moment
 * @param {number} first
 * @returns {Piece[]}
 */
export function piecesFrom({ history, program, before, state }, first) {
    /** @type {{parts: Uint8Array[], isInput: boolean, isNew: boolean}[]} */
    const groups = [];
    for (let i = first; i < state.pieces; i++) {
        const { at, isInput } = history.pieces[i];
        const isNew = i >= before.pieces;
        if (groups.at(-1)?.isInput !== isInput || groups.at(-1)?.isNew !== isNew)
            groups.push({ parts: [], isInput, isNew });
        groups[groups.length - 1].parts.push(new Reader(history.events, at).bytes());
    }
    return groups.map(({ parts, isInput, isNew }) => {
        const bytes = Uint8Array.from(parts.flatMap((part) => [...part]));
        return { text: programText(program.machine, bytes).replaceAll("\r", ""), isInput, isNew };
    });
}
