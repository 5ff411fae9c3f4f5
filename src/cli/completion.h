// `mpa --complete WORD...`, which the scripts in packaging/completions call.
#ifndef MPA_CLI_COMPLETION_H
#define MPA_CLI_COMPLETION_H

#include "base/buffer.h"

// `words` follow "mpa", and the last is the one being typed. The first line is "files", "folders" or "words", and says
// what the shell should add by itself. Each of the others is a candidate, perhaps with a tab and its meaning.
void completion_list(int count, char **words, Buffer *out);

#endif
