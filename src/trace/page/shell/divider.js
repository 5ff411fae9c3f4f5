// The edge between the left panes and the right one, which the reader can move.
import { clamp } from "page/model/text.js";
import { element } from "page/shell/dom.js";

export class Divider {
    /** The left panes' part of the width, in per cent. */
    #share = 36;

    constructor() {
        const handle = element("divider", HTMLElement);
        handle.addEventListener("pointerdown", ({ pointerId }) => handle.setPointerCapture(pointerId));
        handle.addEventListener("pointermove", ({ pointerId, clientX }) => {
            if (handle.hasPointerCapture(pointerId)) this.moveBy((100 * clientX) / innerWidth - this.#share);
        });
    }

    /** @param {number} share */
    moveBy(share) {
        this.#share = clamp(this.#share + share, 15, 75);
        document.documentElement.style.setProperty("--left", `${this.#share}%`);
    }
}
