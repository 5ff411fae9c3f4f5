// The standard units' source, which is part of the program.
#ifndef MPA_UNITS_UNITS_H
#define MPA_UNITS_UNITS_H

typedef struct {
    const char *name, *path, *text;
} StandardUnit;

const StandardUnit *standard_unit_find(const char *name); // in any letter case; NULL if there is none
const StandardUnit *standard_unit_at(unsigned index);     // System is the first; NULL past the last

// The scope outside System's, which no `uses` clause can name.
extern const StandardUnit os9_names_unit;

#endif
