// The trace's description of the program and the run, as docs/trace-format.md specifies it.

interface TraceFile {
    format: string;
    version: number;
    program: string;
    window: TraceWindow;
    outcome: { kind: "ended" | "error" | "interrupted"; status: number; text: string };
    machine: TraceMachine;
    files: { name: string; text: string }[];
    units: TraceUnit[];
    types: TraceType[];
    variables: TraceVariable[];
    routines: TraceRoutine[];
    paging: { buffers: number; pages: TracePage[] } | null;
}

interface TraceWindow {
    first: number;
    steps: number;
    leadIn: number;
    reachesEnd: boolean;
    notice: string;
}

interface TraceMachine {
    shift: number;
    dataSegment: number;
    stackSegment: number;
    stackSize: number;
    heapOrg: number;
    heapPtr: number;
    isUtf8: boolean;
    characters: string;
    regions: TraceRegion[];
}

interface TraceRegion {
    name: string;
    kind: string;
    segment: number;
    size: number;
}

interface TraceUnit {
    name: string;
    standard: boolean;
    overlaid: boolean;
    size: number;
}

interface TraceType {
    kind: string;
    name: string;
    size: number;
    low?: number;
    open?: boolean;
    values?: string[];
    format?: string;
    element?: number;
    index?: number;
    target?: number;
    link?: number;
    vmt?: number;
    fields?: { name: string; type: number; offset: number; when: TraceCondition[] }[];
}

interface TraceCondition {
    type: number;
    offset: number;
    labels: [number, number][];
}

interface TraceVariable {
    name: string;
    kind: string;
    type: number;
    unit: number;
    routine: number;
    segment: number | null;
    level: number;
    offset: number;
    reference: boolean;
    absolute: boolean;
    readOnly: boolean;
    file: number;
    line: number;
}

interface TraceRoutine {
    name: string;
    unit: number;
    parent: number;
    level: number;
    main: boolean;
    far: boolean;
    standard: boolean;
    address: number;
    parameterBytes: number;
    linkageBytes: number;
    frameBytes: number;
    lastLine: number;
    code: TraceInstruction[];
}

interface TraceInstruction {
    pc: number;
    file: number;
    line: number;
    op: string;
    operands: number[];
    pops: number;
    pushes: boolean;
    text: string;
    remark: string;
}

interface TracePage {
    number: number;
    routine: number;
    constants: boolean;
    position: number;
}
