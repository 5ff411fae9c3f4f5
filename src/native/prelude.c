// The headers that generated C starts with, as text.
#include "base/embed.h"
#include "native/emit.h"

EMBED_TEXT(memory_header, "ops/memory.h");
EMBED_TEXT(cache_map_header, "ops/cache_map.h");
EMBED_TEXT(integer_header, "ops/integer.h");
EMBED_TEXT(float_header, "ops/float.h");
EMBED_TEXT(real_header, "ops/real.h");
EMBED_TEXT(real_lanes_header, "ops/real_lanes.h");
EMBED_TEXT(extended_header, "ops/extended.h");
EMBED_TEXT(set_header, "ops/set.h");
EMBED_TEXT(string_header, "ops/string.h");
EMBED_TEXT(file_header, "ops/file.h");
EMBED_TEXT(link_header, "native/link.h");
EMBED_TEXT(prelude_header, "native/prelude.h");

// Each header comes after those that it includes, so its #include lines for them are dropped.
static void paste(Buffer *out, const char *header) {
    static const char own_include[] = "#include \"";
    for (const char *line = header, *end; (end = strchr(line, '\n')); line = end + 1)
        if (strncmp(line, own_include, sizeof own_include - 1) != 0) buffer_append(out, line, (size_t)(end - line) + 1);
}

// GCC's late removal of dead stores takes any two constant addresses to be apart, even where a wide load covers both
// (memory/hot-loop-wide-load). Clang refuses the option that turns it off, so it is a pragma. Before version 12, that
// undoes the other options, so those on which results depend are given again.
static const char gcc_options[] =
    "#ifndef __clang__\n"
    "#pragma GCC optimize(\"no-dse\", \"wrapv\", \"fp-contract=off\", \"no-math-errno\")\n"
    "#endif\n";

void emit_prelude(Buffer *out) {
    buffer_puts(out, gcc_options);
    const char *const headers[] = {memory_header, cache_map_header, integer_header, float_header,
                                   real_header,   extended_header,  set_header,     string_header,
                                   file_header,   link_header,      prelude_header};
    for (size_t i = 0; i < COUNT_OF(headers); i++) paste(out, headers[i]);
}

void emit_lanes_header(Buffer *out) {
    paste(out, real_lanes_header);
}
