// Between host paths and `file:` URIs.
#ifndef MPA_LSP_URI_H
#define MPA_LSP_URI_H

#include <stdbool.h>

#include "base/buffer.h"

// Returns false, and appends nothing, unless it is a `file:` URI of this host.
bool uri_to_path(const char *uri, Buffer *path);
void uri_from_path(const char *path, Buffer *uri);

#endif
