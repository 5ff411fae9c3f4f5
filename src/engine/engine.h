// Running an image: the interpreter, native code, and the switching between them.
#ifndef MPA_ENGINE_ENGINE_H
#define MPA_ENGINE_ENGINE_H

#include "interp/interp.h"
#include "machine/os9_settings.h"
#include "overlay/overlay.h"
#include "process/options.h"
#include "system/system.h"

// ENGINE_PAGED interprets an image from pager_load. ENGINE_STEP uses the stepper alone, for tests.
typedef enum { ENGINE_AUTO, ENGINE_INTERP, ENGINE_NATIVE, ENGINE_PAGED, ENGINE_STEP } EngineKind;

// Runs a machine that has been started, in place of the engine's own loop, for as long as it likes.
typedef struct {
    void (*run)(void *context, Machine *machine, Interp *interp);
    void *context;
    const bool *hands_back; // if not NULL, and true when `run` returns, the engine runs the rest of the program
} Driver;

typedef struct {
    EngineKind engine;
    Driver driver;       // with one, no native code runs
    struct Probe *probe; // if not NULL, it follows the run, which must be interpreted
    CommandLine command;
    uint32_t switch_every; // for tests: if not 0, translate first and change engines at every Nth poll
    Code native_library;   // from engine_build_library: run this, or interpret if the processor is too old for it
    Os9Settings os9;
    MemoryUsage *usage; // if not NULL, the run is interpreted and measured
    OverlayOptions overlays;
    ScheduleOptions scheduling;
    bool lacks_ems;
} RunOptions;

// Runs a verified image and sets its exit status. Returns false, with the reason in `problem`, if it could not start.
bool engine_run(const Image *image, const RunOptions *options, int *exit_status, Buffer *problem);

// Translates the whole image to a shared library for any x86-64-v3 processor.
bool engine_build_library(const Image *image, Buffer *library, Buffer *problem);
// The C that engine_build_library compiles.
void engine_translate(const Image *image, Buffer *c_source);

#endif
