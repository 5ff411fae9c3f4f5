// The page as a whole: its panes, its caption, and the address that says where it is.
import { captionOf, instructionCaptionOf } from "page/captions/caption.js";
import { processName } from "page/model/managers.js";
import { clamp } from "page/model/text.js";
import { Divider } from "page/shell/divider.js";
import { element } from "page/shell/dom.js";
import { Pane } from "page/shell/pane.js";
import { Session } from "page/shell/session.js";
import { Timeline } from "page/shell/timeline.js";
import { heapView } from "page/views/heap.js";
import { lifetimesView } from "page/views/lifetimes.js";
import { addressInFocus, memoryView } from "page/views/memory.js";
import { outputView } from "page/views/output.js";
import { overlaysView } from "page/views/overlays.js";
import { pagesView } from "page/views/pages.js";
import { pcodeView } from "page/views/pcode.js";
import { processesView } from "page/views/processes.js";
import { scopeView } from "page/views/scope.js";
import { screenView } from "page/views/screen.js";
import { sourceView } from "page/views/source.js";
import { stackView } from "page/views/stack.js";
import { treeView } from "page/views/tree.js";

const PLAY_INTERVAL = 900;
const ZOOM_FACTOR = 1.125;
/** Browsers refuse a page that changes its address too often. */
const ADDRESS_DELAY = 250;

export class App {
    #goesByInstructions = false;
    #player = 0;
    #addresser = 0;
    #zoom = 1;
    divider = new Divider();

    /** @param {import("page/model/run.js").Run} run */
    constructor(run) {
        this.session = new Session(run);
        this.timeline = new Timeline(this.session);
        this.main = new Pane(
            "main",
            [
                stackView,
                treeView,
                lifetimesView,
                scopeView,
                memoryView,
                heapView,
                overlaysView,
                pagesView,
                processesView,
            ],
            this.session,
        );
        this.below = new Pane("below", [screenView, outputView, pcodeView], this.session);
        this.panes = [new Pane("code", [sourceView], this.session), this.below, this.main];
        this.main.tabs.forEach((tab, i) => (tab.dataset.key = String(i + 1)));
        document.title = `${run.trace.program}: trace`;
        element("program", HTMLElement).textContent = run.trace.program;
        element("notice", HTMLElement).textContent = run.trace.window.notice;
        this.session.onChange = () => this.#render();
        this.#open();
        addEventListener("hashchange", () => this.#open());
    }

    // The address may be as `#step=12&view=heap&view=pcode&find=Count`. Without a step, a failure is what opens.
    #open() {
        const { session } = this;
        const { run } = session;
        const asked = new URLSearchParams(location.hash.slice(1));
        const hasFailed = run.trace.outcome.kind === "error" && run.trace.window.reachesEnd;
        const ids = asked.has("view") ? asked.getAll("view") : hasFailed ? [processesView.id] : [];
        for (const pane of this.panes) pane.view = pane.views.find(({ id }) => ids.includes(id)) ?? pane.view;
        const failure = hasFailed ? run.search(run.steps + 1, -1, (step) => run.isTroubled(step)) : 0;
        session.goTo(asked.has("step") ? Number(asked.get("step")) - run.numberOf(0) || 0 : (failure ?? run.steps));
        if (asked.has("find")) session.find(asked.get("find") ?? "");
    }

    #render() {
        const { moment, run, step, isByInstruction } = this.session;
        const process =
            moment.before.passports.length > 1 ? `${processName(moment.before, moment.before.process)}, ` : "";
        element("place", HTMLElement).textContent = moment.source
            ? process + run.program.lineName(moment.source)
            : "start";
        const caption = element("caption", HTMLElement);
        caption.textContent = (isByInstruction ? instructionCaptionOf : captionOf)(moment);
        caption.classList.toggle("trouble", moment.effects.errors.length + moment.effects.overruns.length > 0);
        this.timeline.render();
        for (const pane of this.panes) pane.render();
        clearTimeout(this.#addresser);
        const address = `#step=${run.numberOf(step)}&view=${this.main.view.id}&view=${this.below.view.id}`;
        this.#addresser = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY);
    }

    /** @param {1 | -1} direction @param {boolean} isShifted */
    move(direction, isShifted) {
        if (isShifted === this.#goesByInstructions) return this.session.moveBy(direction);
        this.below.view = pcodeView;
        this.session.moveByInstruction(direction);
    }

    toggleInstructions() {
        this.#goesByInstructions = !this.#goesByInstructions;
        element("instructions", HTMLElement).ariaPressed = String(this.#goesByInstructions);
        this.below.show(this.#goesByInstructions ? pcodeView : this.below.views[0]);
    }

    togglePlaying() {
        clearInterval(this.#player);
        const advance = () => (this.session.moment.isLast ? this.togglePlaying() : this.move(1, false));
        this.#player = this.#player ? 0 : setInterval(advance, PLAY_INTERVAL);
        element("play", HTMLElement).ariaPressed = String(this.#player > 0);
    }

    /** @param {string} text */
    find(text) {
        if (/[$:]/.test(text)) this.main.view = memoryView;
        return this.session.find(text);
    }

    /** @param {number} bytes */
    moveAddress(bytes) {
        const { session } = this;
        this.main.view = memoryView;
        session.look(
            clamp(
                addressInFocus({ moment: session.moment, session }) + bytes,
                0,
                session.run.program.linear(0xffff, 15),
            ),
        );
    }

    /** @param {number} number */
    showNumbered(number) {
        this.main.show(this.main.views[number] ?? this.main.view);
    }

    showNextBelow() {
        const { views, view } = this.below;
        this.below.show(views[(views.indexOf(view) + 1) % views.length]);
    }

    focusedPane() {
        return this.panes.find((pane) => pane.element.matches(".alone, :focus-within")) ?? this.main;
    }

    /** @param {number} steps */
    zoomBy(steps) {
        this.#zoom = clamp(this.#zoom * ZOOM_FACTOR ** steps, 0.6, 2.6);
        document.documentElement.style.setProperty("--zoom", String(this.#zoom));
        for (const pane of this.panes) pane.zoom = this.#zoom;
        this.#render();
    }

    toggleTheme() {
        const { style } = document.documentElement;
        const isDark = style.colorScheme
            ? style.colorScheme === "dark"
            : matchMedia("(prefers-color-scheme: dark)").matches;
        style.colorScheme = isDark ? "light" : "dark";
    }
}
