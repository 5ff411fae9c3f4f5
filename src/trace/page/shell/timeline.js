// The timeline: the depth of the stack over the run, marks for output and trouble, and the slider that lies on them.
import { Mark } from "page/model/run.js";
import { grouped } from "page/model/text.js";
import { element } from "page/shell/dom.js";
import { svgElement } from "page/views/drawing.js";

const COLUMNS = 1000;
const HEIGHT = 40;

/** @param {import("page/model/run.js").Run} run */
function profileOf(run) {
    const columns = Math.max(Math.min(run.steps, COLUMNS), 1);
    const depths = new Uint32Array(columns);
    const marks = new Uint8Array(columns);
    for (let step = 1; step <= run.steps; step++) {
        const column = Math.floor(((step - 1) * columns) / run.steps);
        depths[column] = Math.max(depths[column], (run.running[step]?.depth ?? 0) + 1);
        marks[column] |= run.marks[step];
    }
    const deepest = Math.max(...depths, 3);
    const outline = Array.from(depths, (depth) => `V${HEIGHT - 6 - ((HEIGHT - 8) * depth) / deepest}h1`).join("");
    /** @param {number} mark @param {number} top */
    const ticks = (mark, top) =>
        Array.from(marks, (found, x) => (found & mark ? `M${x + 1} ${top}V${HEIGHT}` : "")).join("");
    const svg = svgElement("svg", {
        viewBox: `0 0 ${columns} ${HEIGHT}`,
        preserveAspectRatio: "none",
        "aria-hidden": "true",
    });
    svg.append(
        svgElement("path", { d: `M0 ${HEIGHT - 6}${outline}V${HEIGHT - 6}Z`, class: "depth" }),
        svgElement("path", { d: ticks(Mark.OUTPUT, HEIGHT - 5), class: "tick" }),
        svgElement("path", { d: ticks(Mark.TROUBLE, 0), class: "tick trouble" }),
    );
    return svg;
}

export class Timeline {
    #slider = element("slider", HTMLInputElement);

    /** @param {import("page/shell/session.js").Session} session */
    constructor(session) {
        this.session = session;
        this.#slider.max = String(session.run.steps);
        this.#slider.before(profileOf(session.run));
        this.#slider.addEventListener("input", () => session.goTo(this.#slider.valueAsNumber));
    }

    render() {
        const { run, step } = this.session;
        const text = `Step ${grouped(run.numberOf(step))} of ${grouped(run.numberOf(run.steps))}`;
        this.#slider.value = String(step);
        this.#slider.ariaValueText = element("position", HTMLElement).textContent = text;
    }
}
