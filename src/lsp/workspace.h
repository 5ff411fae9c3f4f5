// The files as the editor sees them: its buffers where it has any, and the disk elsewhere.
#ifndef MPA_LSP_WORKSPACE_H
#define MPA_LSP_WORKSPACE_H

#include "compiler/compiler.h"
#include "lsp/text.h"

typedef struct File File;
typedef ARRAY(File *) FileList;

struct File {
    char *true_path;  // without links; it tells files apart
    char *path, *uri; // as the editor spells them, if it has
    Text text;        // what the compiler gets. A closed file has it only during a request
    Buffer trial;     // if it has bytes, the compiler gets these instead
    bool is_open, is_loaded;

    // Only while it is open:
    Text edited; // the editor's, in UTF-8
    bool is_dos; // on disk a character is a byte, and so it is in `text`
    json_int_t version;
    File *root; // what must be compiled to understand it; NULL until that is known

    // For diagnostics.c:
    bool has_changed, is_stale;
    FileList sources;  // what compiling its root read
    json_t *findings;  // of that compilation: a list for each URI
    json_t *published; // or NULL
};

typedef struct {
    CompileOptions options;
    SourceSupply supply;
    ARRAY(char *) folders;
    FileList files;
    void *by_true_path; // a tree of tsearch
} Workspace;

// It must not move afterwards.
void workspace_start(Workspace *workspace, const CompileOptions *options);
void workspace_free(Workspace *workspace);
void workspace_set_folder(Workspace *workspace, const char *uri, bool is_member);

// These make the File if it is new. It lasts as long as the workspace.
File *workspace_file(Workspace *workspace, const char *path);
File *workspace_file_at(Workspace *workspace, const char *uri);

bool file_load(File *file); // a failure leaves its cause in errno
Code file_source(const File *file);
bool file_list_has(const FileList *list, const File *file);
void workspace_unload(Workspace *workspace); // so that the next request sees the disk afresh

void workspace_open(Workspace *workspace, File *file, const char *uri, json_t *text);
bool workspace_edit(Workspace *workspace, File *file, json_t *changes); // false if one of them is malformed
void workspace_check_encoding(Workspace *workspace, File *file);        // once it has been saved
void file_close(File *file);

// listing.c
// The sources that can be read: those that are open, those beside `near` (which may be NULL), and those in the folders.
FileList workspace_sources(Workspace *workspace, const File *near, bool *is_complete);

#endif
