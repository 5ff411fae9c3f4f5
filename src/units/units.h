// The standard units' source, which is part of the program.
#ifndef MPA_UNITS_UNITS_H
#define MPA_UNITS_UNITS_H

typedef struct {
    const char *name; // of a unit, or as {$I} has it
    const char *path; // in angle brackets, which tell it from a file of the user's
    const char *text;
} StandardSource;

const StandardSource *standard_unit_find(const char *name); // in any letter case; NULL if there is none
const StandardSource *standard_unit_at(unsigned index);     // System is the first; NULL past the last
const StandardSource *standard_include_find(const char *name);

// The scope outside System's, which no `uses` clause can name.
extern const StandardSource os9_names_unit;

#endif
