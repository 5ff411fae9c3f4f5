// Puts a text file of the source tree into the program as a C string. CMakeLists.txt lists the dependency.
#ifndef MPA_BASE_EMBED_H
#define MPA_BASE_EMBED_H

#define EMBED_FILE(symbol, path)                                                               \
    __asm__(".pushsection .rodata\n" #symbol ":\n.incbin \"" path "\"\n.byte 0\n.popsection"); \
    extern const char symbol[] __attribute__((visibility("hidden")))
#define EMBED_TEXT(symbol, path) EMBED_FILE(symbol, MPA_SOURCE_DIR "/" path)

#endif
