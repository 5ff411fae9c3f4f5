// SDL2, which is loaded on demand because that takes longer than most runs. What little of its binary interface we use
// is declared where it is used: it is fixed for all of SDL2, and the headers would bring a hundred packages to the
// build.
#ifndef MPA_HOST_SDL_H
#define MPA_HOST_SDL_H

#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>

#define SDL(library, Result, name, ...) ((Result(*)(__VA_ARGS__))dlsym(library, "SDL_" #name))

enum { SDL_AUDIO = 0x10, SDL_VIDEO = 0x20 };

// Returns NULL if it is not installed.
void *sdl_load(void);
// Calls `start`, so that the threads which it makes take no signals, and drivers' complaints do not spoil the screen.
void sdl_start_quietly(void (*start)(void *context), void *context);

#endif
