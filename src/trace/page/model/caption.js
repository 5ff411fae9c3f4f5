// What a step did, in plain words.
import { danglingTarget, heapOf, MANY_BLOCKS, nearHeapOf, placesAt } from "page/model/heap.js";
import { overlayNews, pagerNews } from "page/model/managers.js";
import { piecesFrom } from "page/model/output.js";
import { frameSlots, linksIn, narrowed, overlaps, pointee, slotOf, variablesAt } from "page/model/places.js";
import { displayOf } from "page/model/scope.js";
import { clipped, counted, hex, listed, pointerText, quoted } from "page/model/text.js";
import { valueText } from "page/model/values.js";

/** @typedef {import("page/model/moment.js").Moment} Moment */

const MOST_NAMED = 4;
const MOST_WRITES = 64;

/** @param {string[]} items */
function some(items) {
    return listed(items.length > MOST_NAMED ? [...items.slice(0, MOST_NAMED - 1), "more"] : items);
}

/** @param {import("page/model/places.js").Slot} slot @param {import("page/model/values.js").Place} place within it */
function spoken(slot, place) {
    return slot.variable.kind === "result" ? { ...place, name: place.name.replace(slot.name, "the result") } : place;
}

/** What the program calls some bytes that it has written. What a call or an entry puts in its own record is left out.
 * @param {Moment} moment @param {number} address @param {number} size */
function namesOfWrite(moment, address, size) {
    const { program, effects } = moment;
    if (moment.blockAt(address)) return placesAt(moment, address, size).filter(({ type }) => type.kind !== "untyped");
    const [first] = effects.statements;
    const isEntry =
        first?.pc === 0 && effects.statements.length < 2 + program.variablesOf(first.activation.routine).length;
    const fresh = [...effects.calls, ...(isEntry ? [first.activation] : [])];
    const variables = variablesAt(moment, address, size)
        .filter(({ slot }) => !program.isStandard(slot.variable) && slot.type.kind !== "file")
        .filter(({ slot }) => !slot.activation || !fresh.includes(slot.activation));
    if (variables.length || size > 10 || moment.freedBlockAt(address))
        return variables.map(({ slot, place }) => spoken(slot, place));
    return nearHeapOf(moment)
        .roots.flatMap(({ slot, pointer }) => (slot.variable.reference ? [] : (pointee(moment, pointer) ?? [])))
        .filter((target) => target.address === address && target.type.size === size);
}

/** @param {Moment} moment @param {number} address @param {number} size @returns {string[]} */
function describeWrite(moment, address, size) {
    let places = namesOfWrite(moment, address, size);
    const writer = moment.effects.statements[0]?.activation;
    for (const slot of writer ? frameSlots(moment, writer) : []) {
        const target = slot.variable.reference && !slot.variable.readOnly ? pointee(moment, slot) : undefined;
        if (!target || !overlaps(target, address) || target.type.kind === "file" || slot.name === "Self") continue;
        const place = spoken(slot, narrowed(moment, target, address, size));
        places = [places.length ? { ...place, name: `${place.name} (which is ${places[0].name})` } : place];
        break;
    }
    return places.map((place) => `${place.name} to ${valueText(moment.program, moment.memory, place, 30)}`);
}

/** @param {Moment} moment @returns {string[]} */
function stores(moment) {
    const { effects, program } = moment;
    const writes = effects.writes.slice(0, MOST_WRITES);
    const isOnHeap = effects.allocations.length || effects.frees.length;
    const changes = [...new Set(writes.flatMap(({ address, size }) => describeWrite(moment, address, size)))];
    const sentences = changes.length ? [`Sets ${some(changes)}.`] : [];
    const freed = !isOnHeap && writes.find(({ address }) => !moment.blockAt(address) && moment.freedBlockAt(address));
    if (freed) sentences.push("Writes through a dangling pointer, into a block that has been freed.");
    if (
        writes.some(({ address }) => program.regionAt(address)?.kind === "video") &&
        moment.before.pieces === moment.state.pieces
    )
        sentences.push("Changes the screen.");
    else if (moment.state.picture !== moment.before.picture) sentences.push("The picture changes.");
    const stray = !sentences.length && writes.find(({ address }) => program.regionAt(address)?.kind === "system");
    if (stray && effects.writes.length === 1)
        sentences.push(`Writes ${counted(stray.size, "byte")} at ${hex(stray.address, 5)}.`);
    return sentences;
}

/** @param {Moment} moment @param {number} address */
function recordPartAt(moment, address) {
    const link = linksIn(moment, address, 1)[0];
    return link
        ? `the ${link.name} of ${moment.history.label(link.activation)}`
        : `physical address ${hex(address, 5)}`;
}

/** @param {Moment} moment @returns {string[]} */
function overruns(moment) {
    return moment.effects.overruns.slice(0, 1).map(({ index, low, count, array, stride, element }) => {
        const name = placesAt(moment, array, stride * count)[0]?.name ?? "the array";
        const victim = placesAt(moment, element, stride)[0]?.name ?? recordPartAt(moment, element);
        return `Overrun: index ${index} is outside ${name}'s ${low}..${low + count - 1}, and reaches ${victim}.`;
    });
}

/** @param {Moment} moment @returns {string[]} */
function allocations({ effects }) {
    const { allocations: taken, frees } = effects;
    /** @param {string} verb @param {{pointer: number, size: number}[]} blocks */
    const told = (verb, blocks) =>
        blocks.length > 2
            ? [`${verb} ${counted(blocks.length, "block")} of the heap.`]
            : blocks.map(
                  ({ pointer, size }) => `${verb} ${counted(size, "byte")} of the heap at ${pointerText(pointer)}.`,
              );
    return [...told("Takes", taken), ...told("Frees", frees)];
}

/** @param {Moment} moment @returns {string[]} */
function heapTroubles(moment) {
    const { effects, run, before } = moment;
    if (moment.blocks.length > MANY_BLOCKS) return [];
    const sentences = [];
    const heap = heapOf(moment);
    const dangling = heap.roots.filter(
        ({ pointer }) =>
            effects.frees.length &&
            (danglingTarget(moment, moment.memory.pointer(pointer.address))?.died ?? 0) > before.offset,
    );
    const names = [...new Set(dangling.map(({ pointer }) => pointer.name))];
    if (names.length) sentences.push(`${some(names)} now dangle${names.length > 1 ? "" : "s"}.`);
    const earlier = heap.lost.length ? heapOf(run.between(before.offset, before.offset)).lost : [];
    const lost = heap.lost.filter((block) => !earlier.includes(block)).length;
    if (lost) sentences.push(`Nothing points to ${lost > 1 ? `${lost} blocks` : "one block"} any more: a leak.`);
    return sentences;
}

/** @param {Moment} moment @returns {string[]} */
function transfers(moment) {
    return piecesFrom(moment, moment.before.pieces).map(({ text, isInput }) => {
        const line = text.replace(/\n$/, "");
        if (!line) return isInput ? "Reads to the end of the line." : "Writes a line end.";
        return `${isInput ? "Reads" : "Writes"} ${line === text || isInput ? "" : "the line "}${clipped(quoted(line), 60)}.`;
    });
}

/** @param {Moment} moment @returns {string[]} */
function control(moment) {
    const { effects, history, program } = moment;
    /** @param {import("page/model/history.js").Activation} activation */
    const isOwn = (activation) => !program.routines[activation.routine].standard;
    const ended = effects.returns.filter(isOwn).map((activation) => {
        const result = history.result(activation);
        const { caller, callPc, parent } = activation;
        if (!caller || !parent || caller.process !== activation.process) return `${history.label(activation)} ends.`;
        return (
            `${history.label(activation)} returns ${result && `${result} `}to ${program.routines[parent.routine].name} at ` +
            `${program.lineName(program.sourceAt(caller.routine, callPc))}, and its record is popped.`
        );
    });
    const begun = effects.calls
        .filter((activation) => activation.caller?.process === activation.process && isOwn(activation))
        .map((activation) => `Calls ${history.label(activation)}, and pushes its record.`);
    return [...ended, ...begun].slice(0, MOST_NAMED);
}

/** @param {Moment} moment @returns {string[]} */
function standardCalls({ effects, program }) {
    const names = effects.calls
        .filter(({ routine, caller, parent }) => program.routines[routine].standard && caller === parent)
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
function movement(moment) {
    const { program, effects } = moment;
    const ops = effects.statements.map(({ activation, pc }) => program.statementAt(activation.routine, pc).at(-1)?.op);
    const next = program.lineName(moment.next);
    if (ops.some((op) => op === "JUMP_IF" || op === "JUMP_UNLESS" || op === "CASE")) {
        const values = testedValues(moment);
        return (
            `${ops.includes("CASE") ? "Chooses a case" : "Tests the condition"}${values.length ? `, with ${some(values)},` : ""}` +
            ` and goes to ${next}.`
        );
    }
    return ops.some((op) => op?.startsWith("ARG"))
        ? "Pushes arguments for a call."
        : `Goes ${ops.includes("JUMP") && (moment.next?.line ?? 0) <= (moment.source?.line ?? 0) ? "back" : "on"} to ${next}.`;
}

/** @param {Moment} moment @returns {string[]} */
function entry({ effects, program }) {
    const first = effects.statements[0];
    if (!first || first.pc !== 0) return [];
    const { name, main, frameBytes } = program.routines[first.activation.routine];
    if (main) return ["The main program begins."];
    return [`${name} begins${frameBytes ? `, and makes room for ${counted(frameBytes, "byte")} of its own` : ""}.`];
}

/** @param {Moment} moment @returns {string[]} */
function processNews({ before, state, nextProcess }) {
    const sentences = state.passports
        .flatMap((now, number) => {
            const was = before.passports[number];
            if (!was) return number ? [`Starts process ${now.name}.`] : [];
            if (now.awaited && now.awaited !== was.awaited) return [`${now.name} waits for ${now.awaited}.`];
            return was.awaited && !now.awaited ? [`${now.name} is woken.`] : [];
        })
        .slice(0, MOST_NAMED);
    const running = state.passports[nextProcess];
    return nextProcess !== before.process && running ? [...sentences, `${running.name} runs next.`] : sentences;
}

/** A process may lose its turn with a value half worked out. @param {Moment} moment @returns {string[]} */
function interruption(moment) {
    const last = moment.nextProcess !== moment.state.process && expressionStack(moment).at(-1);
    return last ? [`Loses its turn within the statement, holding ${last.text} on its expression stack.`] : [];
}

/** @param {Moment} moment */
function ending({ run }) {
    const { outcome, window } = run.trace;
    if (!window.reachesEnd) return "The trace stops here, and the run went on.";
    return outcome.kind === "interrupted"
        ? "The run is interrupted here."
        : `The program ends with exit status ${outcome.status}.`;
}

/** @param {Moment} moment */
export function captionOf(moment) {
    if (moment.step === 0)
        return moment.run.numberOf(0)
            ? "The run stands here when the trace begins."
            : "The program is loaded, and about to start.";
    const begins = entry(moment);
    const errors = moment.effects.errors.map((text) => text.split("\n")[0].replace(/\.?$/, "."));
    const own = [
        ...(begins.length ? begins : standardCalls(moment)),
        ...errors,
        ...overruns(moment),
        ...transfers(moment),
        ...allocations(moment),
        ...stores(moment),
        ...heapTroubles(moment),
        ...control(moment),
        ...interruption(moment),
    ];
    const news = processNews(moment).map((sentence) => sentence[0].toUpperCase() + sentence.slice(1));
    if (!own.length && !moment.isLast && !news.length) own.push(movement(moment));
    return [
        ...own,
        ...overlayNews(moment),
        ...pagerNews(moment).slice(0, MOST_NAMED),
        ...(errors.length ? [] : news),
        ...(moment.isLast ? [ending(moment)] : []),
    ].join(" ");
}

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

/** For one instruction of a step. @param {Moment} moment */
export function instructionCaptionOf(moment) {
    const executed = executedInstruction(moment)?.instruction;
    if (!executed) return captionOf(moment);
    const name = executed.text.replace(/ +/, " ") + (executed.remark && `, ${executed.remark}`);
    const pushed = expressionStack(moment).at(-1);
    if (!pushed) return `${name}: ${captionOf(moment)}`;
    return `${name}: ${executed.pops ? `pops ${counted(executed.pops, "value")}, and ` : ""}pushes ${pushed.text}.`;
}
