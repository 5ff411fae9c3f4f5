// What a step did, in plain words.
import { danglingTarget, heapOf, placesAt } from "page/model/heap.js";
import { overlayNews, pagerNews } from "page/model/managers.js";
import { piecesFrom } from "page/model/output.js";
import { linksIn, pointee, slotOf, variablesAt } from "page/model/places.js";
import { displayOf } from "page/model/scope.js";
import { clipped, counted, hex, listed, pointerText, quoted } from "page/model/text.js";
import { valueText } from "page/model/values.js";

/** @typedef {import("page/model/moment.js").Moment} Moment */

const MOST_NAMED = 4;
const MOST_WRITES = 64;
/** Beyond this many blocks, a caption does not look for those that a step loses. */
const MOST_BLOCKS = 5000;

/** @param {string[]} items */
function some(items) {
    return listed(items.length > MOST_NAMED ? [...items.slice(0, MOST_NAMED - 1), "more"] : items);
}

/** @param {Moment} moment @param {number} address @param {number} size @returns {string[]} */
function describeWrite(moment, address, size) {
    const { program, effects } = moment;
    const variables = variablesAt(moment, address, size)
        .filter(({ slot }) => !program.isStandard(slot.variable) && slot.type.kind !== "file")
        .filter(({ slot }) => !slot.activation || !effects.calls.includes(slot.activation));
    const places = moment.blockAt(address)
        ? placesAt(moment, address, size)
        : variables.map(({ slot, place }) =>
              slot.variable.kind === "result" ? { ...place, name: place.name.replace(slot.name, "the result") } : place,
          );
    if (!places.length && size <= 10 && moment.blocks.length <= MOST_BLOCKS && !moment.freedBlockAt(address))
        places.push(
            ...heapOf(moment)
                .roots.flatMap(({ pointer }) => pointee(moment, pointer) ?? [])
                .filter((target) => target.address === address && target.type.size === size),
        );
    return places.map((place) => `${place.name} to ${valueText(program, moment.memory, place, 30)}`);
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
function heapNews(moment) {
    const { effects, run, before } = moment;
    const sentences = [
        ...effects.allocations.map(
            ({ pointer, size }) => `Takes ${counted(size, "byte")} of the heap at ${pointerText(pointer)}.`,
        ),
        ...(effects.frees.length > 2
            ? [`Frees ${counted(effects.frees.length, "block")}.`]
            : effects.frees.map(({ pointer, size }) => `Frees ${counted(size, "byte")} at ${pointerText(pointer)}.`)),
    ].slice(0, MOST_NAMED);
    if (moment.blocks.length > MOST_BLOCKS) return sentences;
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
        .filter((activation) => activation.caller?.process === activation.process)
        .filter((activation) => isOwn(activation) || (activation.caller && isOwn(activation.caller)))
        .map((activation) =>
            isOwn(activation)
                ? `Calls ${history.label(activation)}, and pushes its record.`
                : `Calls ${program.routines[activation.routine].name}.`,
        );
    return [...ended, ...begun].slice(0, MOST_NAMED);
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
    return ops.some((op) => op?.startsWith("ARG")) ? "Pushes arguments for a call." : `Goes on to ${next}.`;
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
function processNews({ before, state }) {
    const sentences = state.passports
        .flatMap((now, number) => {
            const was = before.passports[number];
            if (!was || was.name !== now.name) return number ? [`Starts process ${now.name}.`] : [];
            if (now.awaited && now.awaited !== was.awaited) return [`${now.name} waits for ${now.awaited}.`];
            return was.awaited && !now.awaited ? [`${now.name} is woken.`] : [];
        })
        .slice(0, MOST_NAMED);
    const running = state.passports[state.process];
    return state.process !== before.process && running ? [...sentences, `${running.name} runs next.`] : sentences;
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
    const own = [...begins, ...errors, ...overruns(moment), ...transfers(moment), ...heapNews(moment)];
    if (!begins.length) own.splice(own.length - (own.at(-1)?.startsWith("Nothing") ? 1 : 0), 0, ...stores(moment));
    own.push(...control(moment));
    const news = processNews(moment);
    if (!own.length && !moment.isLast && moment.state.process === moment.before.process) own.push(movement(moment));
    return [
        ...own,
        ...overlayNews(moment),
        ...pagerNews(moment).slice(0, MOST_NAMED),
        ...news,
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
