// Where the heap's boxes go: the variables in the first column, and what each leads to on its right.
import { contentsOf, describedValue, heapOf } from "page/model/heap.js";
import { pointersIn } from "page/model/places.js";
import { clipped, pointerText } from "page/model/text.js";
import { isFarPointer, isPresent, partCount, partOf, valueText } from "page/model/values.js";
import { ROW } from "page/views/drawing.js";

/**
 * @typedef {import("page/model/history.js").Block} Block
 * @typedef {import("page/model/moment.js").Moment} Moment
 * @typedef {import("page/model/values.js").Place} Place
 *
 * @typedef {{name: string, value: string, place?: Place, target?: Block}} Field
 *
 * @typedef {object} Card a block, or the pointers of the globals or of a record
 * @property {string} title
 * @property {string} remark
 * @property {"variables" | "used" | "freed" | "lost"} kind
 * @property {Field[]} fields
 * @property {number} column
 * @property {number} y
 * @property {Block} [block]
 */

const [MOST_FIELDS, MOST_ROOTS, MOST_CARDS, MOST_FROM_ONE_ROOT, MOST_LOST] = [10, 40, 160, 40, 24];
const WIDEST_TREE = 16;
const VALUE_ROOM = 12;
const CARD_GAP = 34;

/** @param {Card} card */
export function heightOf(card) {
    return (card.fields.length + 1) * ROW + 2;
}

/** @param {Moment} moment @param {Place} place @returns {Field} */
function fieldOf(moment, place) {
    const { program, memory } = moment;
    const name = place.name.replace(/^\./, "");
    const pointer = isFarPointer(place.type) ? memory.pointer(place.address) : 0;
    const target = pointer ? (moment.soundTarget(place.address) ?? moment.danglingTarget(place.address)) : undefined;
    const value =
        pointer && !target
            ? clipped(describedValue(moment, place, 4 * VALUE_ROOM).replace(/ = .*/, ""), VALUE_ROOM)
            : valueText(program, memory, place, VALUE_ROOM);
    return { name, value, place, target };
}

/** @param {Field[]} fields @param {number} most @param {number} count @returns {Field[]} */
function atMost(fields, most, count = fields.length) {
    return count > most ? [...fields.slice(0, most - 1), { name: "…", value: `${count - most + 1} more` }] : fields;
}

/** @param {Moment} moment @param {Block} block @returns {Field[]} */
function fieldsOf(moment, block) {
    const { program } = moment;
    const whole = { ...contentsOf(moment, block), name: "" };
    const isText = whole.type.kind === "array" && program.types[whole.type.element ?? 0].kind === "char";
    const end = block.address + block.size;
    const parts = Array.from(
        { length: isText ? 0 : Math.min(partCount(program, whole.type), MOST_FIELDS + 1) },
        (_, i) => partOf(program, whole, i),
    ).filter(({ address }, i) => address < end && isPresent(program, moment.memory, whole, i));
    if (!parts.length)
        return [{ ...fieldOf(moment, whole), value: valueText(program, moment.memory, whole, VALUE_ROOM + 6) }];
    const fields = parts.flatMap((part) => {
        const pointers = pointersIn(moment, part, end);
        return (pointers.length ? pointers : [part]).map((place) => fieldOf(moment, place));
    });
    const count =
        whole.type.kind === "array"
            ? Math.min(partCount(program, whole.type), Math.floor(block.size / parts[0].type.size))
            : parts.length > MOST_FIELDS
              ? partCount(program, whole.type)
              : 0;
    return atMost(fields, MOST_FIELDS, Math.max(count, fields.length));
}

/** @param {Moment} moment @param {Block} block one that has been freed @returns {Field[]} */
function fateOf(moment, block) {
    const { run } = moment;
    const heir = moment.blockAt(block.address);
    const freed = { name: "freed", value: `step ${run.numberOf(run.stepAt(block.died))}` };
    return heir?.isNew ? [freed, { name: "reused", value: `step ${run.numberOf(heir.step)}` }] : [freed];
}

export class HeapLayout {
    /** @type {Card[]} */
    cards = [];
    /** @type {Map<Block, Card>} */
    placed = new Map();
    /** The lowest that the blocks reach so far. */
    bottom = 0;
    #allowance = 0;

    /** @param {Moment} moment @param {number} columns for blocks */
    constructor(moment, columns) {
        this.moment = moment;
        this.columns = columns;
        const heap = heapOf(moment);
        let y = 0;
        const groups = [...Map.groupBy(heap.roots, ({ slot }) => slot.activation)];
        for (const [owner, roots] of groups.filter((_, i) => i < 2 || i >= groups.length - 10)) {
            const all = roots.slice(0, 50 * MOST_ROOTS).map(({ pointer }) => fieldOf(moment, pointer));
            const fields = atMost(all.length > MOST_ROOTS ? all.filter(({ target }) => target) : all, MOST_ROOTS);
            /** @type {Card} */
            const card = {
                title: owner ? moment.program.routines[owner.routine].name : "Globals",
                remark: "",
                kind: "variables",
                fields,
                column: 0,
                y,
            };
            this.cards.push(card);
            y += heightOf(card) + CARD_GAP / 2;
            for (const { target } of fields) if (target) this.#start(target);
        }
        // The head of a lost list is at one end of the heap or the other.
        const ends = [...new Set([...heap.lost.slice(0, MOST_CARDS), ...heap.lost.slice(-MOST_CARDS)])];
        const isPointedTo = new Set(ends.flatMap((block) => fieldsOf(moment, block).map(({ target }) => target)));
        const lost = ends.sort((a, b) => Number(isPointedTo.has(a)) - Number(isPointedTo.has(b))).slice(0, MOST_LOST);
        for (const block of [...lost, ...[...heap.reached.keys()].slice(0, MOST_LOST)]) this.#start(block);
    }

    /** @param {Block} block */
    #start(block) {
        this.#allowance = MOST_FROM_ONE_ROOT;
        this.#place(block, 1, this.bottom);
    }

    /**
     * Puts a block, and then what it points to: the first of those beside it.
     * @param {Block} block
     * @param {number} column
     * @param {number} y
     */
    #place(block, column, y) {
        if (this.placed.has(block) || this.placed.size >= MOST_CARDS || this.#allowance-- <= 0) return false;
        const { moment } = this;
        const isFreed = block.died <= moment.state.offset;
        const kind = isFreed ? "freed" : heapOf(moment).reached.has(block) ? "used" : "lost";
        const fields = isFreed ? fateOf(moment, block) : fieldsOf(moment, block);
        const remark =
            kind === "used" ? clipped(contentsOf(moment, block).type.name, 9) : kind === "lost" ? "leaked" : "";
        /** @type {Card} */
        const card = { title: pointerText(block.pointer), remark, kind, fields, column, y, block };
        this.cards.push(card);
        this.placed.set(block, card);
        this.bottom = Math.max(this.bottom, y + heightOf(card) + CARD_GAP);
        // A list goes on in the next row, where it meets the edge. A tree would be hard to read so.
        const ways = fields.filter(({ target, value }) => value === "nil" || (target && !this.placed.has(target)));
        const wraps = column >= (ways.length > 1 ? WIDEST_TREE : this.columns);
        let isBesideFree = !wraps;
        for (const { target } of fields)
            if (target && this.#place(target, wraps ? 1 : column + 1, isBesideFree ? y : this.bottom))
                isBesideFree = false;
        return true;
    }
}
