// A part of the page with tabs, which shows one of its views and keeps what matters in sight.
import { treeAsDot, treeAsText } from "page/model/tree_text.js";
import { create, download, element } from "page/shell/dom.js";
import { standaloneSvg } from "page/shell/export.js";
import { Drawing, MARGIN, svgElement } from "page/views/drawing.js";

/** @typedef {import("page/views/drawing.js").View} View */

/** A picture is scaled to the width of its pane, within these limits. */
const [LEAST_FIT, MOST_FIT] = [0.62, 1.3];
/** How much of a long view is exported, above and below what is in sight. */
const EXPORTED = 22000;

export class Pane {
    zoom = 1;
    #scale = 1;
    #svg = svgElement("svg", { class: "drawing", role: "img" });
    #scroller = create("div", { className: "scroller", tabIndex: 0, role: "tabpanel" });

    /** @param {string} id @param {View[]} views @param {import("page/shell/session.js").Session} session */
    constructor(id, views, session) {
        this.element = element(id, HTMLElement);
        this.session = session;
        this.views = views.filter((view) => view.isOffered?.(session.run) ?? true);
        this.view = this.views[0];
        this.tabs = this.views.map((view) =>
            create("button", { textContent: view.title, role: "tab", onclick: () => this.show(view) }),
        );
        const { run } = session;
        /** @param {string} textContent @param {string} title @param {() => void} onclick */
        const tool = (textContent, title, onclick) =>
            create("button", { textContent, title, onclick, className: "tool" });
        this.treeTools = [
            tool("Text", "Save the whole tree as text", () =>
                download(`${run.trace.program}.txt`, "text/plain", treeAsText(run)),
            ),
            tool("DOT", "Save the whole tree for Graphviz", () =>
                download(`${run.trace.program}.dot`, "text/vnd.graphviz", treeAsDot(run)),
            ),
        ];
        const tabList = create("div", { role: "tablist" });
        tabList.append(...this.tabs);
        const bar = create("header", {});
        bar.append(
            tabList,
            ...this.treeTools,
            tool("SVG", "Save this view as SVG (E)", () => this.save()),
            tool("⤢", "Fill the page with this view (F)", () => this.toggleAlone()),
        );
        this.#scroller.append(this.#svg);
        this.element.append(bar, this.#scroller);
        this.#scroller.addEventListener("scroll", () => this.view.isLong && this.#paint());
        new ResizeObserver(() => requestAnimationFrame(() => this.render())).observe(this.element);
    }

    /** @param {View} view */
    show(view) {
        if (view !== this.view) this.#scroller.scrollTo(0, 0);
        this.view = view;
        this.session.onChange();
    }

    toggleAlone() {
        this.element.classList.toggle("alone");
    }

    /** @param {number} top @param {number} bottom */
    #draw(top, bottom) {
        const drawing = new Drawing();
        const { session } = this;
        this.view.draw(drawing, {
            moment: session.moment,
            session,
            width: this.#scroller.clientWidth / (this.view.isLong ? this.zoom : 1),
            top,
            bottom,
        });
        return drawing;
    }

    #paint() {
        const { scrollTop, clientWidth, clientHeight } = this.#scroller;
        const drawing = this.#draw(scrollTop / this.zoom, (scrollTop + clientHeight) / this.zoom);
        const width = drawing.width + MARGIN;
        const fit = Math.min(
            clientWidth / width,
            this.view.isWhole ? clientHeight / (drawing.height + MARGIN + 1) : MOST_FIT,
        );
        this.#scale = this.zoom * (this.view.isLong ? 1 : this.view.isWhole ? fit : Math.max(fit, LEAST_FIT));
        drawing.root.setAttribute("transform", `scale(${this.#scale})`);
        this.#svg.setAttribute(
            "width",
            String(Math.max(Math.floor(width * this.#scale), this.view.isLong ? clientWidth : 0)),
        );
        this.#svg.setAttribute("height", String(Math.ceil((drawing.height + MARGIN) * this.#scale)));
        this.#svg.replaceChildren(drawing.root);
        return drawing;
    }

    render() {
        this.tabs.forEach((tab, i) => (tab.ariaSelected = String(this.views[i] === this.view)));
        for (const tool of this.treeTools) tool.hidden = !["tree", "lifetimes"].includes(this.view.id);
        this.element.dataset.view = this.view.id;
        this.#svg.ariaLabel = this.#scroller.ariaLabel = this.view.title;
        const scroller = this.#scroller;
        const { focus, also } = this.#paint();
        if (!focus) return;
        /**
         * Moves as little as it can; or after a jump, to the middle.
         * @param {number} at
         * @param {number} room
         * @param {number} start
         * @param {number} size
         */
        const reveal = (at, room, start, size) => {
            const [low, high] = [start * this.#scale, (start + size) * this.#scale + 8];
            return high < at || low > at + room ? (low + high - room) / 2 : Math.max(Math.min(at, low), high - room);
        };
        const before = scroller.scrollTop;
        const start = also ? reveal(before, scroller.clientHeight, also.y, also.height) : before;
        const fitsBoth = also && Math.abs(focus.y + focus.height - also.y) * this.#scale < scroller.clientHeight;
        scroller.scrollTop = reveal(fitsBoth ? start : before, scroller.clientHeight, focus.y, focus.height);
        if (focus.width) scroller.scrollLeft = reveal(scroller.scrollLeft, scroller.clientWidth, focus.x, focus.width);
        if (this.view.isLong && scroller.scrollTop !== before) this.#paint();
    }

    save() {
        const { run, step } = this.session;
        const top = this.view.isLong ? Math.max(Math.round(this.#scroller.scrollTop / this.zoom) - EXPORTED, 0) : 0;
        const bottom = this.view.isLong ? top + 2 * EXPORTED : Infinity;
        const name = `${run.trace.program}-${this.view.id}-${run.numberOf(step)}.svg`;
        download(name, "image/svg+xml", standaloneSvg(this.#draw(top, bottom), top, bottom));
    }
}
