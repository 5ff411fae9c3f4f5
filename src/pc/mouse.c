// The mouse driver, INT 33h. Its screen is at least 640 units wide. A unit is as high as a pixel, or an eighth of a
// cell.
#include "pc/state.h"

enum { BUTTON_COUNT = 3, MOVED = 1, POINTER_SIZE = 16, USUAL_SENSITIVITY = 50 };

static Place extent(const Pc *pc) {
    const VideoMode *mode = pc->video.mode;
    if (!vga_is_graphic(&pc->video)) return (Place){640, (video_whole(pc).bottom + 1) * 8};
    return (Place){(int)most(mode->width, 640), mode->height};
}

// A program that draws its own pointer sets the range to whatever units suit it.
static Place units_of(const Pc *pc, Place place, Place size) {
    const Mouse *mouse = &pc->mouse;
    Place whole = extent(pc);
    if (vga_is_graphic(&pc->video) && !mouse->has_been_shown && mouse->left == 0 && mouse->top == 0)
        whole = (Place){mouse->right + 1, mouse->bottom + 1};
    return (Place){clamp(place.x, 0, size.x - 1) * whole.x / size.x, clamp(place.y, 0, size.y - 1) * whole.y / size.y};
}

void mouse_report(Pc *pc, const Event *event) {
    Mouse *mouse = &pc->mouse;
    Area cells = video_whole(pc);
    Place size = {cells.right + 1, cells.bottom + 1};
    if (vga_is_graphic(&pc->video)) size = (Place){pc->video.mode->width, pc->video.mode->height};
    if (event->is_fraction) size = (Place){WHOLE_SCREEN, WHOLE_SCREEN};
    Place at = units_of(pc, (Place){event->column, event->row}, size);
    int x = clamp(at.x, mouse->left, mouse->right), y = clamp(at.y, mouse->top, mouse->bottom);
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

static bool is_shown(const Mouse *mouse) {
    return mouse->is_used && !mouse->hidden;
}

int mouse_pointed_cell(const Pc *pc) {
    int columns = video_whole(pc).right + 1, column = pc->mouse.x * columns / 640;
    return is_shown(&pc->mouse) && column >= 0 && column < columns ? pc->mouse.y / 8 * columns + column : -1;
}

// The pointer is laid over the picture, and is never in video memory.
void mouse_draw_pointer(const Pc *pc, Bitmap *bitmap) {
    const Mouse *mouse = &pc->mouse;
    Place whole = extent(pc);
    int left = mouse->x * bitmap->width / whole.x - mouse->hot_x,
        top = mouse->y * bitmap->height / whole.y - mouse->hot_y;
    int white = (int)least(pc->video.mode->colours - 1, 15);
    for (int i = 0; is_shown(mouse) && i < POINTER_SIZE * POINTER_SIZE; i++) {
        int row = i / POINTER_SIZE, x = left + i % POINTER_SIZE, y = top + row, bit = 0x8000 >> i % POINTER_SIZE;
        if (x < 0 || x >= bitmap->width || y < 0 || y >= bitmap->height) continue;
        uint8_t *pixel = &bitmap->pixels.bytes[y * bitmap->width + x];
        *pixel = (uint8_t)((mouse->shape[0][row] & bit ? *pixel : 0) ^ (mouse->shape[1][row] & bit ? white : 0));
    }
}

static void give_state(const Pc *pc, Registers *r) {
    bool is_text = !vga_is_graphic(&pc->video);
    r->bx = pc->mouse.buttons;
    r->cx = (uint16_t)(pc->mouse.x & (is_text ? ~7 : ~0));
    r->dx = (uint16_t)(pc->mouse.y & (is_text ? ~7 : ~0));
}

Far mouse_prepare_call(Pc *pc) {
    give_state(pc, &pc->machine->registers);
    pc->machine->registers.ax = pc->mouse.pending;
    pc->machine->registers.si = (uint16_t)pc->mouse.moved_x;
    pc->machine->registers.di = (uint16_t)pc->mouse.moved_y;
    pc->mouse.pending = 0;
    return pc->mouse.handler;
}

void mouse_fit_screen(Pc *pc) {
    Mouse *mouse = &pc->mouse;
    Place whole = extent(pc);
    mouse->left = mouse->top = 0;
    mouse->right = whole.x - 1;
    mouse->bottom = whole.y - 1;
    mouse->x = whole.x / 2;
    mouse->y = whole.y / 2;
    mouse->hidden = 1;
}

static void reset(Pc *pc) {
    static const uint16_t arrow[POINTER_SIZE] = {0,      0x4000, 0x6000, 0x7000, 0x7800, 0x7C00, 0x7E00, 0x7F00,
                                                 0x7F80, 0x7C00, 0x6C00, 0x4600, 0x0600, 0x0300, 0x0300, 0};
    pc->mouse = (Mouse){.is_used = true};
    for (int row = 0; row < POINTER_SIZE; row++) {
        int near = arrow[row] | arrow[most(row - 1, 0)] | arrow[least(row + 1, POINTER_SIZE - 1)];
        pc->mouse.shape[0][row] = (uint16_t) ~(near | near << 1 | near >> 1);
        pc->mouse.shape[1][row] = arrow[row];
    }
    mouse_fit_screen(pc);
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
    mouse->handler = es_dx(r);
    mouse->handler_mask = mouse->handler ? r->cx : 0;
    mouse->pending = 0;
    if (r->ax == 0x0C) return;
    r->cx = old.cx;
    r->es = old.es;
    r->dx = old.dx;
}

// What a program saves before it runs another, which may use the mouse too.
typedef struct {
    Far handler;
    uint16_t handler_mask;
    int16_t x, y, left, right, top, bottom;
    uint16_t hidden;
} SavedMouse;

static void save_state(Machine *machine, const Mouse *mouse, Far target) {
    SavedMouse saved = {mouse->handler, mouse->handler_mask, mouse->x,      mouse->y,     mouse->left,
                        mouse->right,   mouse->top,          mouse->bottom, mouse->hidden};
    machine_write(machine, target, &saved, sizeof saved);
}

static void restore_state(const Machine *machine, Mouse *mouse, Far source) {
    SavedMouse saved;
    machine_read(machine, source, &saved, sizeof saved);
    swap_handler(
        mouse,
        &(Registers){.cx = saved.handler_mask, .es = far_segment(saved.handler), .dx = far_offset(saved.handler)});
    set_range(&(Registers){.cx = saved.left, .dx = saved.right}, &mouse->left, &mouse->right);
    set_range(&(Registers){.cx = saved.top, .dx = saved.bottom}, &mouse->top, &mouse->bottom);
    mouse->x = saved.x;
    mouse->y = saved.y;
    mouse->hidden = saved.hidden;
}

Step service_mouse(Machine *machine) {
    Pc *pc = machine->pc;
    Mouse *mouse = &pc->mouse;
    Registers *r = &machine->registers;
    if (!mouse->is_used) reset(pc);
    typist_listen(pc);
    if (r->ax != 0 && !vga_is_graphic(&pc->video)) display_open(pc);
    switch (r->ax) {
    case 0x00:
    case 0x21:
        reset(pc);
        r->ax = 0xFFFF;
        r->bx = BUTTON_COUNT;
        break;
    case 0x01:
        mouse->hidden -= mouse->hidden > 0;
        mouse->has_been_shown = true;
        break;
    case 0x02: mouse->hidden++; break;
    case 0x03: give_state(pc, r); break;
    case 0x04:
        mouse->x = (int16_t)r->cx;
        mouse->y = (int16_t)r->dx;
        break;
    case 0x05: give_clicks(mouse, mouse->presses, r); break;
    case 0x06: give_clicks(mouse, mouse->releases, r); break;
    case 0x07: set_range(r, &mouse->left, &mouse->right); break;
    case 0x08: set_range(r, &mouse->top, &mouse->bottom); break;
    case 0x09:
        mouse->hot_x = (int16_t)r->bx;
        mouse->hot_y = (int16_t)r->cx;
        machine_read(machine, es_dx(r), mouse->shape, sizeof mouse->shape);
        break;
    case 0x0B:
        r->cx = (uint16_t)mouse->moved_x;
        r->dx = (uint16_t)mouse->moved_y;
        mouse->moved_x = mouse->moved_y = 0;
        break;
    case 0x0C:
    case 0x14: swap_handler(mouse, r); break;
    case 0x15: r->bx = sizeof(SavedMouse); break;
    case 0x16: save_state(machine, mouse, es_dx(r)); break;
    case 0x17: restore_state(machine, mouse, es_dx(r)); break;
    case 0x1B: r->bx = r->cx = r->dx = USUAL_SENSITIVITY; break;
    case 0x1E:                   // the first page
    case 0x23: r->bx = 0; break; // English
    case 0x24:                   // version 8.05, and a PS/2 mouse
        r->bx = 0x0805;
        r->cx = 0x0400;
        break;
    default: break; // the pointer's speed is the host's
    }
    mouse->x = clamp(mouse->x, mouse->left, mouse->right);
    mouse->y = clamp(mouse->y, mouse->top, mouse->bottom);
    return STEP_DONE;
}
