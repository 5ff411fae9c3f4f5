// Pascal source in runs of one colour.

const RESERVED = new Set(
    `absolute and array asm begin case cobegin coend const constructor destructor div do downto else end file for
    function goto if implementation in inherited inline interface label mod nil not object of or packed procedure
    program record repeat set shl shr string then to type unit until uses var virtual while with xor`.split(/\s+/),
);

const TOKEN = /\{[^}]*\}?|\(\*[^]*?(?:\*\)|$)|'[^'\n]*'?|#\$?\w+|\$[\da-f]+|\d+(?:\.\d+)?(?:e[+-]?\d+)?|\w+|[^]/gi;
const TAB = 8;

/** @param {string} token */
function styleOf(token) {
    if (/^(\{|\(\*)/.test(token)) return "comment";
    if (/^['#]/.test(token)) return "literal";
    if (/^[\d$]/.test(token)) return "number";
    return RESERVED.has(token.toLowerCase()) ? "keyword" : "";
}

/** @param {string} line */
export function withoutTabs(line) {
    return line.split("\t").reduce((done, part) => done.padEnd(done.length + TAB - (done.length % TAB)) + part);
}

/** @type {WeakMap<string[], [string, string][][]>} */
const coloured = new WeakMap();

/** For each line, its runs of text with their styles. @param {string[]} lines */
export function colouredLines(lines) {
    let result = coloured.get(lines);
    if (result) return result;
    result = [[]];
    for (const [token] of lines.map(withoutTabs).join("\n").matchAll(TOKEN)) {
        const style = styleOf(token);
        for (const [i, part] of token.split("\n").entries()) {
            if (i) result.push([]);
            const runs = result[result.length - 1];
            if (runs.at(-1)?.[1] === style) runs[runs.length - 1][0] += part;
            else runs.push([part, style]);
        }
    }
    coloured.set(lines, result);
    return result;
}
