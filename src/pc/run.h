// The PC as the engine and unit System drive it: start-up, the passing of time, and interrupts at polls.
#ifndef MPA_PC_RUN_H
#define MPA_PC_RUN_H

#include "host/stream.h"
#include "pc/options.h"
#include "pc/pc.h"

// Fills in the vectors, the BIOS data area, the screen and the ROM. On failure, says why in `problem`.
bool pc_start(Machine *machine, const PcOptions *options, Buffer *problem);
// Joins the standard streams to the keyboard and the screen. `position` is how much of the input has been read.
void pc_connect(Machine *machine, Streams *streams, int64_t *position);
// Saves the screenshot and gives the terminal back. Adds anything that the user must know to `report`.
void pc_finish(Machine *machine, Buffer *report);
void pc_stop(Machine *machine);

// Whether time depends on the interpreter's count of jumps and calls, which pc_count_work is then told.
bool pc_counts_work(const Machine *machine);
void pc_count_work(Machine *machine, uint32_t jumps);
int32_t pc_seed(Machine *machine);

// When pc_attend will have something to do, by host_steady_nanoseconds.
int64_t pc_next_attention(const Machine *machine);
bool pc_needs_attention(Machine *machine);
// If so, neither pc_needs_attention nor pc_watch_for_idling has any news before that time.
bool pc_only_waits(const Machine *machine);
// Brings the devices up to date and takes an interrupt. For a Pascal handler it returns STEP_CALLBACK and sets *line,
// which pc_end_interrupt gets when that returns. It may change Machine.call and Machine.registers.
Step pc_attend(Machine *machine, uint8_t *line);
void pc_end_interrupt(Machine *machine, uint8_t line);
// Sleeps after STEP_WAIT, until something may have changed.
void pc_sleep(Machine *machine);

// Called at polls, to sleep while the program only waits. `activity` changes whenever it uses a file. Returns the
// most fuel that may be used before the next call; after 0, native code must not run.
int32_t pc_watch_for_idling(Machine *machine, uint64_t (*activity)(const Machine *machine));

// For machine code that is found to be idle: sleeps until the next frame, or types a key if the program has asked for
// one since pc_key_polls was `key_polls`.
uint32_t pc_key_polls(const Machine *machine);
void pc_doze(Machine *machine, uint32_t key_polls);

bool pc_is_rom_handler(Far address);
// Whether an address is a ROM handler's or an interrupt procedure's, which a call can chain to.
bool pc_is_handler(Machine *machine, Far address);

#endif
