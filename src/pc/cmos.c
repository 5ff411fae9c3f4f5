// The real-time clock, at ports 70h and 71h, and INT 1Ah, which tells its time and the count of ticks.
#include <time.h>

#include "pc/state.h"

enum { SECONDS = 0x00, MINUTES = 0x02, HOURS = 0x04, WEEKDAY = 0x06, DAY, MONTH, YEAR, CENTURY = 0x32 };

static uint8_t decimal(int value) {
    return (uint8_t)(value / 10 % 10 << 4 | value % 10);
}

uint8_t cmos_byte(Pc *pc, uint8_t index) {
    time_t seconds = pc_local_time(pc->machine) / 1000000;
    struct tm now;
    gmtime_r(&seconds, &now);
    switch (index) {
    case SECONDS: return decimal(now.tm_sec);
    case MINUTES: return decimal(now.tm_min);
    case HOURS: return decimal(now.tm_hour);
    case WEEKDAY: return decimal(now.tm_wday + 1);
    case DAY: return decimal(now.tm_mday);
    case MONTH: return decimal(now.tm_mon + 1);
    case YEAR: return decimal(now.tm_year);
    case 0x0B: return 0x02; // 24 hours
    case 0x0D: return 0x80; // the battery is good
    case 0x15: return pc->bios[BIOS_MEMORY];
    case 0x16: return pc->bios[BIOS_MEMORY + 1];
    case CENTURY: return decimal(19 + now.tm_year / 100);
    default: return 0;
    }
}

Step service_time(Machine *machine) {
    Pc *pc = machine->pc;
    Registers *r = &machine->registers;
    devices_update(pc);
    registers_set_flag(r, FLAG_CARRY, r->ah == 3 || r->ah > 4);
    if (r->ah == 0) {
        r->dx = (uint16_t)load_u16(pc->bios + BIOS_TICKS);
        r->cx = (uint16_t)load_u16(pc->bios + BIOS_TICKS + 2);
        r->al = pc->bios[BIOS_MIDNIGHT];
        pc->bios[BIOS_MIDNIGHT] = 0;
    } else if (r->ah == 1) {
        store_s32(pc->bios + BIOS_TICKS, (int32_t)far_make(r->cx, r->dx));
    } else if (r->ah == 2) {
        r->cx = (uint16_t)(cmos_byte(pc, HOURS) << 8 | cmos_byte(pc, MINUTES));
        r->dx = (uint16_t)(cmos_byte(pc, SECONDS) << 8);
    } else if (r->ah == 4) {
        r->cx = (uint16_t)(cmos_byte(pc, CENTURY) << 8 | cmos_byte(pc, YEAR));
        r->dx = (uint16_t)(cmos_byte(pc, MONTH) << 8 | cmos_byte(pc, DAY));
    }
    return STEP_DONE;
}
