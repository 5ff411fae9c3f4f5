// The sandbox's limits as the user states them and is told of them.
#ifndef MPA_CLI_LIMITS_H
#define MPA_CLI_LIMITS_H

#include "compiler/compiler.h"
#include "host/sandbox.h"

const char *limit_option(Limit limit);
const char *limit_name(Limit limit); // one word, for programs to read
bool limit_parse(Limit limit, const char *text, int64_t *value);
Limits limits_with_defaults(Limits chosen);
// Says that a limit was reached.
void limit_describe(const Limits *limits, Limit limit, Buffer *out);

// Adds the folders that the user has named for the compiler.
void limit_fence_options(Fence *fence, const CompileOptions *options);
// Keeps the compiler to those and the current folder.
void limit_fence_compiler(Fence *fence, CompileOptions *options);

#endif
