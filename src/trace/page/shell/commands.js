// What the keys and the buttons do. The help is made from the same table.
import { create, element } from "page/shell/dom.js";

/**
 * @typedef {import("page/shell/app.js").App} App
 *
 * @typedef {object} Command
 * @property {string} key as KeyboardEvent has it, in lower case
 * @property {(app: App, isShifted: boolean) => void} perform
 * @property {string} [button] the element that does the same
 * @property {[string, string]} [help]
 */

/** @param {boolean} isShifted */
const direction = (isShifted) => (isShifted ? -1 : 1);
/** @param {App} app */
const leap = ({ session }) => Math.max(Math.round(session.run.steps / 50), 10);

/** @type {Command[]} */
const COMMANDS = [
    {
        key: "arrowright",
        button: "forward",
        perform: (app, isShifted) => app.move(1, isShifted),
        help: ["← →", "One step; with Shift, one P-code instruction"],
    },
    { key: "arrowleft", button: "back", perform: (app, isShifted) => app.move(-1, isShifted) },
    {
        key: "i",
        button: "instructions",
        perform: (app) => app.toggleInstructions(),
        help: ["I", "Go by instructions without Shift"],
    },
    {
        key: "n",
        perform: ({ session }, isShifted) => session.moveOver(direction(isShifted)),
        help: ["N", "Next step, over any calls; with Shift, backwards"],
    },
    {
        key: "o",
        perform: ({ session }, isShifted) => session.moveOut(direction(isShifted)),
        help: ["O", "Out, to this routine's return; with Shift, to its call"],
    },
    {
        key: "x",
        perform: ({ session }, isShifted) => session.moveToTrouble(direction(isShifted)),
        help: ["X", "Next error or overrun; with Shift, the last"],
    },
    { key: "pagedown", perform: (app) => app.session.moveBy(leap(app)), help: ["PgUp PgDn", "A fiftieth of the run"] },
    { key: "pageup", perform: (app) => app.session.moveBy(-leap(app)) },
    {
        key: "home",
        button: "first",
        perform: ({ session }) => session.goTo(0),
        help: ["Home End", "First and last step"],
    },
    { key: "end", button: "last", perform: ({ session }) => session.goTo(Infinity) },
    { key: " ", button: "play", perform: (app) => app.togglePlaying(), help: ["Space", "Play or pause"] },
    {
        key: "/",
        perform: () => element("find", HTMLInputElement).select(),
        help: ["/", "Go to a step, a variable or an address"],
    },
    {
        key: "escape",
        perform: ({ session }) => session.choose(undefined, undefined),
        help: ["Esc", "Let go of the variable or address"],
    },
    { key: "[", perform: (app) => app.moveAddress(-1), help: ["[ ]", "The byte before or after; { } move by 16"] },
    { key: "]", perform: (app) => app.moveAddress(1) },
    { key: "{", perform: (app) => app.moveAddress(-16) },
    { key: "}", perform: (app) => app.moveAddress(16) },
    ...[..."123456789"].map(
        (key, i) =>
            /** @type {Command} */ ({
                key,
                perform: (app) => app.showNumbered(i),
                help: i ? undefined : ["1 … 9", "The views on the right"],
            }),
    ),
    { key: "p", perform: (app) => app.showNextBelow(), help: ["P", "Output, screen or P-code"] },
    {
        key: "f",
        perform: (app) => app.focusedPane().toggleAlone(),
        help: ["F", "Fill the page with the view that has the focus"],
    },
    { key: "e", perform: (app) => app.focusedPane().save(), help: ["E", "Save that view as SVG"] },
    { key: "+", button: "larger", perform: (app) => app.zoomBy(1), help: ["+ −", "Larger or smaller"] },
    { key: "=", perform: (app) => app.zoomBy(1) },
    { key: "-", button: "smaller", perform: (app) => app.zoomBy(-1) },
    { key: "<", perform: (app) => app.divider.moveBy(-4), help: ["< >", "Less or more room for the source"] },
    { key: ">", perform: (app) => app.divider.moveBy(4) },
    { key: "t", button: "theme", perform: (app) => app.toggleTheme(), help: ["T", "Light or dark"] },
    {
        key: "?",
        button: "keys",
        perform: () => element("help", HTMLDialogElement).showModal(),
        help: ["?", "These keys"],
    },
];

/** @param {App} app @param {KeyboardEvent} event */
function onKey(app, event) {
    const { target, key } = event;
    const isModified = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isTaken =
        (target instanceof HTMLInputElement && target.type !== "range") ||
        (target instanceof HTMLButtonElement && key === " ") ||
        element("help", HTMLDialogElement).open;
    const command = COMMANDS.find((one) => one.key === key.toLowerCase());
    if (isModified || isTaken || !command) return;
    event.preventDefault();
    command.perform(app, event.shiftKey);
}

/** @param {App} app */
export function connectCommands(app) {
    document.addEventListener("keydown", (event) => onKey(app, event));
    for (const { button, perform, help } of COMMANDS) {
        if (button)
            element(button, HTMLButtonElement).addEventListener("click", (event) => perform(app, event.shiftKey));
        if (help)
            element("key-list", HTMLElement).append(
                create("dt", { textContent: help[0] }),
                create("dd", { textContent: help[1] }),
            );
    }
    const find = element("find", HTMLInputElement);
    find.addEventListener("keydown", ({ key }) => {
        const isDone = key === "Escape" || (key === "Enter" && app.find(find.value.trim()));
        find.ariaInvalid = String(key === "Enter" && !isDone);
        if (!isDone) return;
        find.value = "";
        find.blur();
    });
}
