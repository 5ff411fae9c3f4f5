// Compiling for the editor: one program or unit, or all those that read a file.
#ifndef MPA_LSP_ANALYSIS_H
#define MPA_LSP_ANALYSIS_H

#include "compiler/concordance.h"
#include "compiler/lex/passages.h"
#include "lsp/workspace.h"

// It holds for one request.
typedef struct {
    File *root;
    Concordance *concordance;
    FileList files; // by source; NULL for a standard unit
} Analysis;

typedef ARRAY(Analysis) AnalysisList;

Analysis analyse(Workspace *workspace, File *root); // which is loaded
void analysis_free(Analysis *analysis);
void analyses_free(AnalysisList *list);

const Source *analysis_source(const Analysis *analysis, const File *file);   // the first that it is, or NULL
const WordList *analysis_words(const Analysis *analysis, uint32_t position); // of the source that holds it
const char *analysis_text(const Analysis *analysis, uint32_t position);
const Word *analysis_name_at(const Analysis *analysis, const File *file, uint32_t offset); // one with a symbol, or NULL

// What lies before the word with that index, or after the last for their count: comments, directives, and code that was
// not compiled.
Passage gap_before(const Source *source, const WordList *words, uint32_t index);

// Where something is, in terms that different analyses share.
typedef struct {
    File *file; // NULL in a standard unit, or nowhere
    uint32_t start, end;
} Place;

Place analysis_place(const Analysis *analysis, Extent extent);
json_t *place_range(Place place);
json_t *place_location(Place place); // null without a file

// A virtual method and those that override it are one thing, since they must keep one name.
const Symbol *first_of_family(const Symbol *symbol);
bool same_thing(const Analysis *analysis, const Symbol *symbol, const Analysis *other_analysis, const Symbol *other);

// readers.c
// Adds the programs and units that read a file, less those that another in the list reads. Returns false if the
// workspace is too large to be searched to the end.
bool add_readers(Workspace *workspace, File *file, AnalysisList *list);
// The file itself, or the one that it cannot be understood without. It is loaded.
File *find_root(Workspace *workspace, File *file);

#endif
