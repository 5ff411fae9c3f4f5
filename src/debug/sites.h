// The statements at which a run counts a moment, and can stop: those that start a statement of the source, follow a
// call, or head a loop.
#ifndef MPA_DEBUG_SITES_H
#define MPA_DEBUG_SITES_H

#include "debug/ledger.h"

typedef struct {
    bool is_site;
    bool is_armed;     // it has a breakpoint
    bool is_statement; // of the source
    bool starts_line;  // it is the first of several on its line
    bool may_store;    // its first P-code statement ends with a store
    uint32_t file, line;
} Site;

typedef struct {
    const Image *image;
    const Ledger *ledger;
    Site **by_routine; // and then by pc; NULL until asked for
    ARRAY(Site *) armed;
} Sites;

// The routine must have its code.
Site *sites_at(Sites *sites, Position at);
// Follows a change of the ledger's points.
void sites_arm(Sites *sites);

enum { ENTRY_PC = 1 }; // ENTER is one byte

// Whether a breakpoint stands at the site. Being there is not always reason to stop.
static inline bool point_is_at(const Point *point, const Site *site, Position at) {
    if (point->is_disabled || point->kind == POINT_WATCH) return false;
    if (point->kind == POINT_ROUTINE) return point->at.routine == at.routine && at.pc == ENTRY_PC;
    return site->is_statement && site->line == point->line && site->file == point->file;
}

#endif
