// The activation tree as text and as DOT, just as `mpa trace` writes them.

/** @typedef {import("page/model/history.js").History} History */

/** Deeper activations are indented no further, but numbered. */
const DEEPEST_INDENT = 40;

/** @param {History} history @param {import("page/model/history.js").Activation} activation */
export function titleOf(history, activation) {
    const result = history.result(activation);
    return history.label(activation) + (result && ` = ${result}`);
}

/** @param {import("page/model/run.js").Run} run */
export function treeAsText(run) {
    return run.history.rows
        .map((activation) => {
            const { depth, start, end } = activation;
            const indent = "  ".repeat(Math.min(depth, DEEPEST_INDENT)) + (depth > DEEPEST_INDENT ? `(${depth}) ` : "");
            const steps = `${start > 0 ? run.numberOf(start) : ""}..${end < Infinity ? run.numberOf(end) : ""}`;
            return `${indent}${titleOf(run.history, activation)}  [${steps}]\n`;
        })
        .join("");
}

/** @param {import("page/model/run.js").Run} run */
export function treeAsDot({ history }) {
    const lines = history.rows.map((activation) => {
        const label = titleOf(history, activation).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
        const edge = activation.parent ? `  n${activation.parent.row} -> n${activation.row};\n` : "";
        return `  n${activation.row} [label="${label}"];\n${edge}`;
    });
    return `digraph activations {\n  ordering=out;\n  node [shape=box, style=rounded];\n${lines.join("")}}\n`;
}
