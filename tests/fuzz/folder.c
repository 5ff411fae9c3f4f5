// The scratch folder. Compilations and runs are fenced into it, as --sandbox fences them.
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "fuzz.h"
#include "host/file.h"
#include "host/folder.h"
#include "host/tree.h"

enum { LARGEST_FILE = 64 << 20 };

static Buffer folder;
static Fence fence;

static void remove_folder(void) {
    host_remove_tree(buffer_text(&folder));
}

void folder_enter(void) {
    if (!host_make_temporary_folder(&folder) || !host_enter_folder(buffer_text(&folder)) || atexit(remove_folder) != 0)
        fuzz_fail("cannot make the scratch folder", host_cause());
    fence_add(&fence, "");
    // Without these there is no cache.
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    // A program that seeks far and writes gets an error, and leaves the disk alone.
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_FILE, LARGEST_FILE});
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    close(nothing);
}

void folder_empty(void) {
    FolderList list = {0};
    host_list_folder(&fence, "", &list);
    ARRAY_EACH (name, list.names) host_remove_tree(*name);
    folder_list_free(&list);
}

// A name that cannot be a file's here is passed over.
void folder_put(const char *name, Code contents) {
    int descriptor = fence_open(&fence, name, O_WRONLY | O_CREAT | O_TRUNC);
    if (descriptor < 0) return;
    host_write_all(descriptor, contents.bytes, contents.size);
    close(descriptor);
}

CompileOptions folder_fenced_options(void) {
    return (CompileOptions){.unit_fence = &fence, .include_fence = &fence};
}
