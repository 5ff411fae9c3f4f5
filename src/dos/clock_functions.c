// INT 21h's functions for the date and the time.
#include <time.h>

#include "dos/functions.h"

enum { MILLION = 1000000, HUNDREDTH = MILLION / 100 }; // the microseconds in a second, and in its hundredth

static struct tm calendar_of(int64_t microseconds) {
    struct tm calendar;
    gmtime_r(&(time_t){microseconds / MILLION}, &calendar);
    return calendar;
}

static Step get_date(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    struct tm now = calendar_of(pc_time_of_last_tick(machine));
    r->cx = (uint16_t)(now.tm_year + 1900);
    r->dh = (uint8_t)(now.tm_mon + 1);
    r->dl = (uint8_t)now.tm_mday;
    r->al = (uint8_t)now.tm_wday;
    return STEP_DONE;
}

// Programs also ask this for an impossible date, to which DESQview and others would answer.
static Step set_date(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    int64_t now = pc_local_time(machine);
    struct tm wanted = calendar_of(now);
    wanted.tm_year = r->cx - 1900;
    wanted.tm_mon = r->dh - 1;
    wanted.tm_mday = r->dl;
    int64_t seconds = timegm(&wanted);
    bool is_valid = r->cx >= 1980 && r->cx <= 2099 && wanted.tm_mon == r->dh - 1 && wanted.tm_mday == r->dl;
    if (is_valid) pc_set_local_time(machine, seconds * MILLION + now % MILLION);
    r->al = is_valid ? 0 : 0xFF;
    return STEP_DONE;
}

static Step get_time(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    int64_t hundredths = pc_time_of_last_tick(machine) % MICROSECONDS_IN_A_DAY / HUNDREDTH;
    r->ch = (uint8_t)(hundredths / 360000);
    r->cl = (uint8_t)(hundredths / 6000 % 60);
    r->dh = (uint8_t)(hundredths / 100 % 60);
    r->dl = (uint8_t)(hundredths % 100);
    return STEP_DONE;
}

static Step set_time(Machine *machine, Dos *dos, Registers *r) {
    (void)dos;
    bool is_valid = r->ch < 24 && r->cl < 60 && r->dh < 60 && r->dl < 100;
    int64_t hundredths = ((r->ch * 60 + r->cl) * 60 + r->dh) * 100 + r->dl;
    if (is_valid)
        pc_set_local_time(machine, pc_local_time(machine) / MICROSECONDS_IN_A_DAY * MICROSECONDS_IN_A_DAY +
                                       hundredths * HUNDREDTH);
    r->al = is_valid ? 0 : 0xFF;
    return STEP_DONE;
}

const DosRow dos_clock_functions[] = {{0x2A, get_date}, {0x2B, set_date}, {0x2C, get_time}, {0x2D, set_time}, {0}};
