// The settings that every module starts with: TP7's defaults, then TPC.CFG, then the command line.
#ifndef MPA_COMPILER_CONFIG_H
#define MPA_COMPILER_CONFIG_H

#include "compiler/compiler.h"
#include "compiler/lex/lexer.h"

typedef struct {
    Switches switches;
    const Define *defines;
    // In the order of search. The main source's folder is the first.
    StringList unit_folders, include_folders, object_folders;
} Config;

void config_load(Compiler *c, const char *main_path);
void config_free(Config *config);

#endif
