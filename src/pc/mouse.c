// The mouse driver, INT 33h. In a text mode a cell is eight units high, and the screen 640 wide.
#include "pc/state.h"

enum { BUTTON_COUNT = 3, MOVED = 1 };

void mouse_report(Pc *pc, const Event *event) {
    Mouse *mouse = &pc->mouse;
    Area whole = video_whole(pc);
    int x = clamp(clamp(event->column, 0, whole.right) * 640 / (whole.right + 1), mouse->left, mouse->right);
    int y = clamp(clamp(event->row, 0, whole.bottom) * 8, mouse->top, mouse->bottom);
    int happened = x != mouse->x || y != mouse->y ? MOVED : 0;
    mouse->moved_x += x - mouse->x;
    mouse->moved_y += 2 * (y - mouse->y);
    mouse->x = x;
    mouse->y = y;
    if (event->kind != EVENT_MOVE) {
        bool is_press = event->kind == EVENT_PRESS;
        Clicks *clicks = &(is_press ? mouse->presses : mouse->releases)[event->value];
        *clicks = (Clicks){clicks->count + 1, x, y};
        mouse->buttons = (uint16_t)((mouse->buttons & ~(1 << event->value)) | is_press << event->value);
        happened |= (is_press ? 2 : 4) << 2 * event->value;
    }
    mouse->pending |= happened & mouse->handler_mask;
}

static void give_state(const Mouse *mouse, Registers *r) {
    r->bx = mouse->buttons;
    r->cx = (uint16_t)(mouse->x & ~7);
    r->dx = (uint16_t)(mouse->y & ~7);
}

Far mouse_prepare_call(Pc *pc) {
    give_state(&pc->mouse, &pc->machine->registers);
    pc->machine->registers.ax = pc->mouse.pending;
    pc->mouse.pending = 0;
    return pc->mouse.handler;
}

static void reset(Pc *pc) {
    int bottom = video_whole(pc).bottom * 8 + 7;
    pc->mouse = (Mouse){.is_used = true, .x = 320, .y = (bottom + 1) / 2, .hidden = 1, .right = 639, .bottom = bottom};
}

static void give_clicks(const Mouse *mouse, Clicks all[BUTTON_COUNT], Registers *r) {
    Clicks *clicks = &all[r->bx % BUTTON_COUNT];
    r->ax = mouse->buttons;
    r->bx = clicks->count;
    r->cx = (uint16_t)clicks->x;
    r->dx = (uint16_t)clicks->y;
    clicks->count = 0;
}

static void set_range(const Registers *r, int *low, int *high) {
    *low = (int)least((int16_t)r->cx, (int16_t)r->dx);
    *high = (int16_t)r->cx + (int16_t)r->dx - *low;
}

static void swap_handler(Mouse *mouse, Registers *r) {
    Registers old = {.cx = mouse->handler_mask, .es = far_segment(mouse->handler), .dx = far_offset(mouse->handler)};
    mouse->handler = far_make(r->es, r->dx);
    mouse->handler_mask = mouse->handler ? r->cx : 0;
    mouse->pending = 0;
    if (r->ax == 0x0C) return;
    r->cx = old.cx;
    r->es = old.es;
    r->dx = old.dx;
}

Step service_mouse(Machine *machine) {
    Pc *pc = machine->pc;
    Mouse *mouse = &pc->mouse;
    Registers *r = &machine->registers;
    if (!mouse->is_used) reset(pc);
    typist_listen(pc);
    if (r->ax != 0) display_open(pc);
    switch (r->ax) {
    case 0x00:
    case 0x21:
        reset(pc);
        r->ax = 0xFFFF;
        r->bx = BUTTON_COUNT;
        break;
    case 0x01: mouse->hidden -= mouse->hidden > 0; break;
    case 0x02: mouse->hidden++; break;
    case 0x03: give_state(mouse, r); break;
    case 0x04:
        mouse->x = (int16_t)r->cx;
        mouse->y = (int16_t)r->dx;
        break;
    case 0x05: give_clicks(mouse, mouse->presses, r); break;
    case 0x06: give_clicks(mouse, mouse->releases, r); break;
    case 0x07: set_range(r, &mouse->left, &mouse->right); break;
    case 0x08: set_range(r, &mouse->top, &mouse->bottom); break;
    case 0x0B:
        r->cx = (uint16_t)mouse->moved_x;
        r->dx = (uint16_t)mouse->moved_y;
        mouse->moved_x = mouse->moved_y = 0;
        break;
    case 0x0C:
    case 0x14: swap_handler(mouse, r); break;
    case 0x24: // version 8.05, and a PS/2 mouse
        r->bx = 0x0805;
        r->cx = 0x0400;
        break;
    default: break; // the pointer's shape and speed are the terminal's
    }
    mouse->x = clamp(mouse->x, mouse->left, mouse->right);
    mouse->y = clamp(mouse->y, mouse->top, mouse->bottom);
    return STEP_DONE;
}
