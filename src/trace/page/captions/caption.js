// What a step or an instruction did, in plain words.
import { control, entry, movement, standardCalls } from "page/captions/control.js";
import { allocations, fileUses, heapTroubles, overruns, stores, transfers } from "page/captions/data.js";
import { interruption, overlayNews, pagerNews, processNews } from "page/captions/managers.js";
import { executedInstruction, expressionStack } from "page/model/instructions.js";
import { counted, MOST_NAMED } from "page/model/text.js";

/** @typedef {import("page/model/moment.js").Moment} Moment */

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
        ...fileUses(moment),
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
    ]
        .join(" ")
        .replaceAll("….", "…");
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
