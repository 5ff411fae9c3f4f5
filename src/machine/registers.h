// The processor's registers, as interrupts pass them. Pascal code keeps nothing in them between statements.
#ifndef MPA_MACHINE_REGISTERS_H
#define MPA_MACHINE_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>

enum { FLAG_CARRY = 0x001, FLAG_ALWAYS = 0x002, FLAG_ZERO = 0x040, FLAG_TRAP = 0x100, FLAG_INTERRUPTS = 0x200 };

// Laid out as unit Dos's Registers.
typedef struct {
    union {
        struct {
            uint16_t ax, bx, cx, dx;
        };
        struct {
            uint8_t al, ah, bl, bh, cl, ch, dl, dh;
        };
    };
    uint16_t bp, si, di, ds, es, flags;
} Registers;

static inline void registers_set_flag(Registers *registers, uint16_t flag, bool is_set) {
    registers->flags = (uint16_t)(is_set ? registers->flags | flag : registers->flags & ~flag);
}

#endif
