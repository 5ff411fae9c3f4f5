// Finding a routine's sites in its P-code and its line table.
#include "debug/sites.h"

static bool is_store(Opcode op) {
    return op == OP_STORE || op == OP_STORE_GLOBAL || op == OP_STORE_LOCAL || op == OP_STORE_OUTER ||
           op == OP_STORE_SET || (opcodes[op].form == FORM_MEMORY && opcodes[op].pops[0] == 'W');
}

static void mark_flow(const Routine *routine, Site *sites) {
    for (uint32_t pc = 0; pc < routine->code.size;) {
        Instruction end = pcode_statement_end(routine->code, pc);
        bool jumps_back = opcodes[end.op].operands[0] == 'j' && (uint32_t)end.operands[0] <= pc;
        if (jumps_back) sites[end.operands[0]].is_site = true;
        sites[end.next].is_site |= end.op == OP_ENTER || end.op == OP_CALL || end.op == OP_CALL_INDIRECT;
        sites[pc].may_store = is_store(end.op);
        pc = end.next;
    }
}

// The row of ENTER is left out, since the next statement follows at once.
static void mark_lines(const Image *image, const Routine *routine, Site *sites) {
    Site latest = {0};
    for (LineEntry row = {0}; image_next_line(image, routine, &row) && row.pc < routine->code.size;) {
        if (!row.pc) continue;
        Site *site = &sites[row.pc];
        site->is_site = site->is_statement = true;
        site->starts_line = row.line != latest.line || row.file != latest.file;
        site->file = row.file;
        site->line = row.line;
        latest = *site;
    }
    for (uint32_t pc = 1; pc < routine->code.size; pc++)
        if (!sites[pc].is_statement) sites[pc].file = sites[pc - 1].file, sites[pc].line = sites[pc - 1].line;
}

static void arm_routine(Sites *sites, uint32_t number) {
    const Routine *routine = &sites->image->routines[number];
    const Ledger *ledger = sites->ledger;
    for (LineEntry row = {0}; image_next_line(sites->image, routine, &row) && row.pc < routine->code.size;) {
        Site *site = &sites->by_routine[number][row.pc];
        for (const Point *point = ledger->points; point < ledger->points + ledger->point_count; point++)
            site->is_armed |= point_is_at(point, site, (Position){number, row.pc});
        if (site->is_armed) ARRAY_PUSH(sites->armed, site);
    }
}

Site *sites_at(Sites *sites, Position at) {
    const Routine *routine = &sites->image->routines[at.routine];
    if (!sites->by_routine[at.routine]) {
        Site *found = sites->by_routine[at.routine] = alloc_zeroed((routine->code.size + 1) * sizeof(Site));
        mark_flow(routine, found);
        mark_lines(sites->image, routine, found);
        arm_routine(sites, at.routine);
    }
    return &sites->by_routine[at.routine][at.pc];
}

void sites_arm(Sites *sites) {
    ARRAY_EACH (site, sites->armed) (*site)->is_armed = false;
    sites->armed.count = 0;
    for (uint32_t routine = 0; sites->ledger->point_count && routine < sites->image->routine_count; routine++)
        if (sites->by_routine[routine]) arm_routine(sites, routine);
}
