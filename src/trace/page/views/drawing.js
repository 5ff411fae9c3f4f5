// An SVG picture under construction. All text goes in as text, and is set in one monospaced size, so that its width is
// known without asking the browser.

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {[number, number]} Point
 *
 * What a view is told.
 * @typedef {object} Scene
 * @property {import("page/model/moment.js").Moment} moment
 * @property {import("page/shell/session.js").Session} session
 * @property {number} width of the pane
 * @property {number} top the part of a long view that is wanted
 * @property {number} bottom
 *
 * @typedef {object} View
 * @property {string} id
 * @property {string} title
 * @property {(drawing: Drawing, scene: Scene) => void} draw
 * @property {boolean} [isLong] it draws only the rows that are wanted, and is never shrunk to fit
 * @property {boolean} [isWhole] it is shrunk until all of it is in sight
 * @property {(run: import("page/model/run.js").Run) => boolean} [isOffered]
 */

export const CHARACTER = 8.43;
/** The size of text with the class `small`, as drawing.css has it. */
const SMALL = 12 / 14;
export const ROW = 22;
export const MARGIN = 14;

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} name @param {Record<string, string | number>} attributes */
export function svgElement(name, attributes = {}) {
    const element = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes))
        if (value !== "")
            element.setAttribute(key, typeof value === "number" ? String(Math.round(value * 100) / 100) : value);
    return element;
}

/** XML has no place for most control characters. @param {string} text */
function visible(text) {
    return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, (control) =>
        control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "\uFFFD",
    );
}

/** @param {string} text */
export function widthOf(text) {
    return text.length * CHARACTER;
}

/** The rows from `y` on that a long view must draw. @param {Scene} scene @param {number} y @param {number} count */
export function wantedRows({ top, bottom }, y, count) {
    const first = Math.max(Math.floor((top - y) / ROW), 0);
    return Array.from(
        { length: Math.max(Math.min(Math.ceil((bottom - y) / ROW), count) - first, 0) },
        (_, i) => first + i,
    );
}

export class Drawing {
    root = svgElement("g");
    parent = this.root;
    width = 0;
    height = 0;
    /** What should be scrolled into sight. @type {Box | undefined} */
    focus;
    /** And this too, if there is room for both. @type {Box | undefined} */
    also;

    /** @param {number} x @param {number} y */
    reach(x, y) {
        this.width = Math.max(this.width, x);
        this.height = Math.max(this.height, y);
    }

    /** @param {string} name @param {Record<string, string | number>} attributes */
    add(name, attributes) {
        return this.parent.appendChild(svgElement(name, attributes));
    }

    /**
     * In the middle of a row whose top is `y`. The classes `middle` and `end` align it.
     * @param {number} x
     * @param {number} y
     * @param {string} text
     * @param {string} style
     */
    text(x, y, text, style = "") {
        const element = this.add("text", { x, y: y + 15.5, class: style });
        element.textContent = visible(text);
        const share = /\bend\b/.test(style) ? 0 : /\bmiddle\b/.test(style) ? 0.5 : 1;
        this.reach(x + share * widthOf(text) * (/\bsmall\b/.test(style) ? SMALL : 1), y + ROW);
        return element;
    }

    /** @param {number} x @param {number} y @param {[string, string][]} runs of text, each with its style */
    runs(x, y, runs) {
        const element = this.text(x, y, "");
        for (const [text, style] of runs)
            element.appendChild(svgElement("tspan", { class: style })).textContent = visible(text);
        this.reach(x + widthOf(runs.map(([text]) => text).join("")), y + ROW);
    }

    /** @param {Box} box @param {string} style */
    box({ x, y, width, height }, style, radius = 0) {
        this.reach(x + width, y + height);
        return this.add("rect", { x, y, width, height, rx: radius || "", class: style });
    }

    /**
     * A row's background, which does not widen the picture.
     * @param {number} y
     * @param {number} width
     * @param {string} style
     */
    band(y, width, style) {
        return this.add("rect", { x: 0, y, width: width + 4000, height: ROW, class: style });
    }

    /** @param {string} d @param {string} style */
    path(d, style) {
        return this.add("path", { d, class: style });
    }

    /** Marks the row that runs next, in the margin. @param {number} y */
    markNext(y) {
        this.path(`M8 ${y + 5}l10 6l-10 6z`, "next");
    }

    /** @param {Point} tip @param {Point} from @param {string} colour */
    head([x, y], [fromX, fromY], colour) {
        const degrees = Math.round((Math.atan2(y - fromY, x - fromX) * 180) / Math.PI);
        this.path("M0 0L-9 -4.5L-9 4.5Z", `head ${colour}`).setAttribute(
            "transform",
            `translate(${x} ${y}) rotate(${degrees})`,
        );
    }

    /** From a dot to a head, through rounded corners. @param {Point[]} points @param {string} colour */
    arrow(points, colour) {
        /** @param {Point} corner @param {Point} other */
        const toward = ([x, y], [otherX, otherY]) => {
            const share = Math.min(9 / (Math.hypot(otherX - x, otherY - y) || 1), 0.5);
            return `${x + (otherX - x) * share} ${y + (otherY - y) * share}`;
        };
        const last = points.length - 1;
        const corners = points
            .slice(1, last)
            .map((corner, i) => `L${toward(corner, points[i])}Q${corner.join(" ")} ${toward(corner, points[i + 2])}`);
        this.path(
            `M${points[0].join(" ")}${corners.join("")}L${toward(points[last], points[last - 1])}`,
            `link ${colour}`,
        );
        this.add("circle", { cx: points[0][0], cy: points[0][1], r: 3, class: `head ${colour}` });
        this.head(points[last], points[last - 1], colour);
        for (const [x, y] of points) this.reach(x, y);
    }

    /**
     * What `draw` adds can be clicked.
     * @param {string} hint
     * @param {(event: MouseEvent) => void} action
     * @param {() => void} draw
     */
    button(hint, action, draw) {
        const outer = this.parent;
        this.parent = this.add("g", { class: "button" });
        this.add("title", {}).textContent = visible(hint);
        this.parent.addEventListener("click", action);
        draw();
        this.parent = outer;
    }

    /** For a view that has nothing to show. @param {string} text */
    notice(text) {
        this.text(MARGIN, MARGIN, text, "faint");
    }

    /** @param {number} x @param {number} y @param {[string, string][]} keys a box's style, and its meaning */
    legend(x, y, keys) {
        for (const [style, meaning] of keys) {
            this.box({ x, y: y + 5, width: 16, height: 12 }, style, 2);
            this.text(x + 22, y, meaning, "small faint");
            x += 40 + widthOf(meaning) * SMALL;
        }
    }
}
