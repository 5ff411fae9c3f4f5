// The activation tree. Of a large one, the path to the running activation is drawn, with its neighbours.
import { clipped, counted } from "page/model/text.js";
import { MARGIN, ROW, widthOf } from "page/views/drawing.js";

/**
 * @typedef {import("page/model/history.js").Activation} Activation
 * @typedef {import("page/model/moment.js").Moment} Moment
 *
 * A node without an activation stands for some that are left out. `x` is its middle.
 * @typedef {{activation?: Activation, label: string, result: string, children: Node[], width: number, x: number}} Node
 */

const WHOLE_TREE = 200;
/** How much wider than the pane a tree may be, and still be drawn whole. */
const WIDEST = 1.5;
const ANCESTORS = 12;
const LABEL_ROOM = 28;
const [HEIGHT, LEVEL, GAP] = [2 * ROW, 2 * ROW + 30, 12];

/** @param {Moment} moment @param {Activation} activation @returns {Node} */
function nodeOf({ history }, activation) {
    const [label, result] = [history.label(activation), history.result(activation)].map((text) =>
        clipped(text, LABEL_ROOM),
    );
    return {
        activation,
        label,
        result,
        children: [],
        width: Math.max(widthOf(label), widthOf(result) + 20, 40) + 16,
        x: 0,
    };
}

/** @param {number} count @param {string} noun @returns {Node[]} */
function omitted(count, noun) {
    const label = counted(count, noun);
    return count > 0 ? [{ label, result: "", children: [], width: widthOf(label), x: 0 }] : [];
}

/** @param {Node} node @param {number} by */
function shift(node, by) {
    node.x += by;
    for (const child of node.children) shift(child, by);
}

/**
 * Each subtree has a strip of its own.
 * @param {Moment} moment
 * @param {Activation} activation
 * @returns {{node: Node, span: number}}
 */
function whole(moment, activation) {
    const node = nodeOf(moment, activation);
    let used = 0;
    for (const child of activation.children.map((one) => whole(moment, one))) {
        shift(child.node, used);
        node.children.push(child.node);
        used += child.span;
    }
    const span = Math.max(used, node.width + GAP);
    for (const child of node.children) shift(child, (span - used) / 2);
    node.x = span / 2;
    return { node, span };
}

/**
 * As many of an activation's calls as fit in a row, around the latest.
 * @param {Moment} moment
 * @param {Activation[]} calls
 * @param {Set<Activation>} path
 * @param {number} width
 */
function rowOf(moment, calls, path, width) {
    const onPath = calls.findIndex((call) => path.has(call));
    let first =
        onPath >= 0
            ? onPath
            : Math.max(
                  calls.findLastIndex((call) => call.start <= moment.step),
                  0,
              );
    const nodes = calls.slice(first, first + 1).map((call) => nodeOf(moment, call));
    /** @param {Node[]} row */
    const spanOf = (row) => row.reduce((sum, node) => sum + node.width + GAP, 0);
    /** @param {Node[]} row @param {number} start */
    const framed = (row, start) => [
        ...omitted(start, "call"),
        ...row,
        ...omitted(calls.length - start - row.length, "call"),
    ];
    for (let turn = 0; nodes.length < calls.length; turn++) {
        const goesBack = first > 0 && (turn % 2 === 0 || first + nodes.length === calls.length);
        const added = nodeOf(moment, calls[goesBack ? first - 1 : first + nodes.length]);
        if (spanOf(framed([added, ...nodes], first - Number(goesBack))) > width) break;
        nodes.splice(goesBack ? 0 : nodes.length, 0, added);
        first -= Number(goesBack);
    }
    const row = framed(nodes, first);
    let left = Math.max((width - spanOf(row)) / 2, 0);
    for (const node of row) {
        node.x = left + (node.width + GAP) / 2;
        left += node.width + GAP;
    }
    return row;
}

/** @param {Moment} moment @param {Activation} top @param {number} width */
function alongPath(moment, top, width) {
    const path = new Set([top]);
    let first = top;
    for (; first.parent && path.size <= ANCESTORS; first = first.parent) path.add(first.parent);
    const root = { ...nodeOf(moment, first), x: width / 2 };
    for (let node = /** @type {Node | undefined} */ (root); node?.activation;) {
        node.children = rowOf(moment, node.activation.children, path, width);
        node = node.children.find(({ activation }) => activation && path.has(activation));
    }
    return omitted(first.depth, "caller").map((above) => ({ ...above, x: root.x, children: [root] }))[0] ?? root;
}

/** How an activation stands at a moment. @param {Moment} moment @param {Activation} activation */
export function standing({ top, state }, activation) {
    if (activation === top) return "running";
    if (activation.argumentsAt > state.offset) return "future";
    return activation.resultAt && activation.resultAt < state.offset ? "ended" : "active";
}

/**
 * @param {import("page/views/drawing.js").Drawing} drawing
 * @param {import("page/views/drawing.js").Scene} scene
 * @param {Node} node
 * @param {number} y
 */
function drawNode(drawing, scene, node, y) {
    const { moment, session } = scene;
    const { activation, label, children, width } = node;
    const middle = MARGIN + node.x;
    for (const child of children) {
        const style = child.activation ? standing(moment, child.activation) : "future";
        const [from, to, half] = [y + (activation ? HEIGHT : ROW), MARGIN + child.x, y + (HEIGHT + LEVEL) / 2];
        drawing.path(`M${middle} ${from}C${middle} ${half} ${to} ${half} ${to} ${y + LEVEL}`, `edge ${style}`);
        drawNode(drawing, scene, child, y + LEVEL);
    }
    if (!activation) return void drawing.text(middle, y, label, "middle small faint");
    const style = standing(moment, activation);
    const box = { x: middle - width / 2, y, width, height: HEIGHT };
    const result = style === "ended" && node.result;
    const hidesCalls = activation.children.length > 0 && !children.length;
    const ink = { running: "inverse", future: "faint", ended: "", active: "" }[style];
    drawing.button(
        `${moment.history.label(activation)}: go to its call; with Shift, to its return`,
        (event) => session.goTo(event.shiftKey ? activation.end : activation.start),
        () => {
            if (hidesCalls) drawing.box({ ...box, x: box.x + 4, y: y + 4 }, `node ${style}`, 8);
            drawing.box(box, `node ${style}`, 8);
            drawing.text(middle, y + (result ? 2 : ROW / 2), label, `middle ${ink}`);
            if (result) drawing.text(middle, y + ROW - 2, `= ${result}`, "middle strong number");
        },
    );
    if (style === "running")
        drawing.focus = { x: box.x - 60, y: y - LEVEL, width: width + 120, height: 2 * LEVEL + HEIGHT };
}

/** @type {import("page/views/drawing.js").View} */
export const treeView = {
    id: "tree",
    title: "Tree",
    draw(drawing, scene) {
        drawing.legend(MARGIN, 6, [
            ["node running", "running"],
            ["node active", "on the stack"],
            ["node ended", "returned"],
            ["node future", "yet to be called"],
        ]);
        const { moment } = scene;
        const { rows, roots } = moment.history;
        if (!roots.length) return;
        const least = drawing.width - MARGIN;
        const all = rows.length <= WHOLE_TREE ? whole(moment, roots[0]) : undefined;
        const fits = all && all.span <= WIDEST * scene.width;
        const root = fits ? all.node : alongPath(moment, moment.top ?? roots[0], scene.width - 2 * MARGIN);
        if (fits) shift(root, Math.max((least - all.span) / 2, 0));
        else drawing.reach(scene.width - MARGIN, 0);
        drawNode(drawing, scene, root, MARGIN + ROW + 6);
    },
};
