// Questions about the program that do not depend on the step.
import { countWhile } from "page/model/search.js";

/** @typedef {{file: number, line: number}} SourcePlace */

export class Program {
    /** @param {TraceFile} trace */
    constructor(trace) {
        this.trace = trace;
        this.machine = trace.machine;
        this.routines = trace.routines;
        this.types = trace.types;
        this.files = trace.files.map(({ name, text }) => ({
            name,
            lines: text ? text.replace(/^\uFEFF|(\r\n?|\n)$/g, "").split(/\r\n?|\n/) : [],
        }));
        /** The swap file's own numbers have gaps. */
        this.pageIndexes = new Map(trace.paging?.pages.map(({ number }, i) => [number, i]));
        this.declared = Map.groupBy(trace.variables, (variable) => variable.routine);
    }

    /** @param {number} segment @param {number} offset */
    linear(segment, offset) {
        return segment * 2 ** this.machine.shift + offset;
    }

    /** @param {number} pointer */
    target(pointer) {
        return this.linear(pointer >>> 16, pointer & 0xffff);
    }

    get isProtected() {
        return this.machine.shift !== 4;
    }

    /** @param {number} address */
    regionAt(address) {
        return this.machine.regions.findLast((region) => this.linear(region.segment, 0) <= address);
    }

    /** Those that a routine declares; -1 stands for the program and its units. @param {number} routine */
    variablesOf(routine) {
        return this.declared.get(routine) ?? [];
    }

    /** @param {TraceVariable} variable */
    isStandard(variable) {
        return this.trace.units[variable.unit].standard;
    }

    /** The place of the instruction at `pc` in a routine's code. @param {number} routine @param {number} pc */
    indexOf(routine, pc) {
        return countWhile(this.routines[routine].code, (instruction) => instruction.pc < pc);
    }

    /** The instructions of the P-code statement that starts at `pc`. @param {number} routine @param {number} pc */
    statementAt(routine, pc) {
        const code = this.routines[routine].code;
        const first = this.indexOf(routine, pc);
        let last = first;
        while (code[last]?.pushes) last++;
        return code.slice(first, last + 1);
    }

    /** @param {number} routine @param {number} pc @returns {SourcePlace | undefined} */
    sourceAt(routine, pc) {
        const instruction = this.routines[routine].code[this.indexOf(routine, pc)];
        return instruction?.line ? instruction : undefined;
    }

    /** Names the file only if there are several. @param {SourcePlace | undefined} place */
    lineName(place) {
        if (!place) return "code without source";
        const name = this.files[place.file].name.replace(/.*[/\\]/, "");
        const isAlone = this.files.filter((file) => file.lines.length).length < 2;
        return isAlone ? `line ${place.line}` : `${name}:${place.line}`;
    }
}
