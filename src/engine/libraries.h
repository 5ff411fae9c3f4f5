// Where a run's native code comes from: the C compiler, or the cache.
#ifndef MPA_ENGINE_LIBRARIES_H
#define MPA_ENGINE_LIBRARIES_H

#include "host/cache.h"
#include "host/toolchain.h"
#include "native/runner.h"
#include "native/translate.h"

// FOR_SHORT_RUNS is for this processor too. Each run goes on with the build from where the last one left it.
typedef enum { FOR_THIS_PROCESSOR, FOR_SHORT_RUNS, FOR_X86_64_V3 } LibraryTarget;

// The key of all that is cached for an image, by this mpa on this processor.
CacheKey library_key(const Image *image, bool counts_polls);
bool library_start_build(HostBuild *build, const Image *image, TranslateOptions options, LibraryTarget target,
                         Buffer *problem);
// These return NULL if there is no library. A new one goes into the cache.
Runner *library_from_cache(Machine *machine, CacheKey key);
Runner *library_from_build(Machine *machine, CacheKey key, HostBuild *build, Buffer *problem);

#endif
