// The activation tree, as indented text or for Graphviz. The page makes the same in model/tree_text.js.
#include <inttypes.h>

#include "base/bounds.h"
#include "inspect/text.h"
#include "trace/trace.h"

enum { NO_NODE = -1, DEEPEST_INDENT = 40 };

typedef struct {
    uint32_t routine;
    TraceField arguments, result;
    int64_t start, end; // steps of the window; the end is INT64_MAX if it never returned
    int32_t below;      // on its stack
    int32_t parent;     // the nearest caller that is not of a standard unit
    int32_t shown;      // itself; or if it is of a standard unit, its parent
    int32_t first_child, last_child, next;
    uint32_t row;
} Node;

typedef struct {
    uint32_t number;
    int32_t top, parent; // a node, and a process
} Lane;

typedef struct {
    const json_t *routines;
    ARRAY(Node) nodes; // the first stands above the roots
    ARRAY(Lane) lanes;
} Tree;

static const json_t *routine_member(const Tree *tree, uint32_t routine, const char *key) {
    return json_object_get(json_array_get(tree->routines, routine), key);
}

static uint32_t find_lane(Tree *tree, uint32_t number) {
    for (uint32_t i = tree->lanes.count; i--;)
        if (tree->lanes.items[i].number == number) return i;
    ARRAY_PUSH(tree->lanes, (Lane){number, 0, NO_NODE});
    return tree->lanes.count - 1;
}

static void add_call(Tree *tree, uint32_t lane, const TraceEvent *event, int64_t step) {
    Lane from = tree->lanes.items[lane];
    int32_t below = from.top, number = (int32_t)tree->nodes.count;
    if (!below && from.parent != NO_NODE) from = tree->lanes.items[from.parent];
    int32_t parent = tree->nodes.items[from.top].shown;
    bool is_shown = !json_is_true(routine_member(tree, event->fields[0].number, "standard"));
    ARRAY_PUSH(tree->nodes, (Node){event->fields[0].number, event->fields[2], .start = step, .end = INT64_MAX,
                                   .below = below, .parent = parent, .shown = is_shown ? number : parent});
    tree->lanes.items[lane].top = number;
}

static void gather(Tree *tree, Code events, int64_t step) {
    ARRAY_PUSH(tree->nodes, (Node){0});
    uint32_t lane = find_lane(tree, 0);
    TraceEvent event;
    for (uint32_t cursor = 0; events_next(events, &cursor, &event);) {
        int32_t top = tree->lanes.items[lane].top;
        step += event.kind == TRACE_STEP;
        if (event.kind == TRACE_CALL) add_call(tree, lane, &event, step);
        if (event.kind == TRACE_PROCESS) lane = find_lane(tree, event.fields[0].number);
        if (event.kind == TRACE_PASSPORT && (int32_t)event.fields[1].number >= 0) {
            uint32_t parent = find_lane(tree, event.fields[1].number), child = find_lane(tree, event.fields[0].number);
            tree->lanes.items[child].parent = (int32_t)parent;
        }
        if (event.kind != TRACE_RETURN || !top) continue;
        tree->nodes.items[top].end = step;
        tree->nodes.items[top].result = event.fields[1];
        tree->lanes.items[lane].top = tree->nodes.items[top].below;
    }
}

// What ended before the window is left out.
static void link_children(Tree *tree) {
    Node *nodes = tree->nodes.items;
    for (int32_t i = 1; i < (int32_t)tree->nodes.count; i++) {
        Node *parent = &nodes[nodes[i].parent];
        if (nodes[i].shown != i || nodes[i].end <= 0) continue;
        *(parent->last_child ? &nodes[parent->last_child].next : &parent->first_child) = i;
        parent->last_child = i;
    }
}

static void put_field(const char *before, TraceField text, const char *after, Buffer *out) {
    if (!text.number) return;
    buffer_puts(out, before);
    text_append_printable(out, text.items, text.number);
    buffer_puts(out, after);
}

static void put_title(const Tree *tree, const Node *node, Buffer *out) {
    const json_t *name = routine_member(tree, node->routine, "name");
    put_field("", field_bytes(json_string_value(name), json_string_length(name)), "", out);
    put_field("(", node->arguments, ")", out);
    put_field(" = ", node->result, "", out);
}

static void put_line(const Tree *tree, const Node *node, int depth, int64_t before, Buffer *out) {
    buffer_printf(out, "%*s", 2 * (int)least(depth, DEEPEST_INDENT), "");
    if (depth > DEEPEST_INDENT) buffer_printf(out, "(%d) ", depth);
    put_title(tree, node, out);
    buffer_puts(out, "  [");
    if (node->start > 0) buffer_printf(out, "%" PRId64, before + node->start);
    buffer_puts(out, "..");
    if (node->end < INT64_MAX) buffer_printf(out, "%" PRId64, before + node->end);
    buffer_puts(out, "]\n");
}

static void put_vertex(const Tree *tree, const Node *node, Buffer *out) {
    Buffer title = {0};
    put_title(tree, node, &title);
    buffer_printf(out, "  n%u [label=\"", node->row);
    for (const char *next = buffer_text(&title); *next; next++) {
        if (*next == '"' || *next == '\\') buffer_byte(out, '\\');
        buffer_byte(out, (uint8_t)*next);
        if (*next == '&') buffer_puts(out, "amp;");
    }
    buffer_puts(out, "\"];\n");
    if (node->parent) buffer_printf(out, "  n%u -> n%u;\n", tree->nodes.items[node->parent].row, node->row);
    buffer_free(&title);
}

// Returns 0 after the last. It does not recurse, since a tree may be as deep as a run is long.
static int32_t next_in_preorder(const Node *nodes, int32_t number, int32_t *depth) {
    if (nodes[number].first_child) {
        ++*depth;
        return nodes[number].first_child;
    }
    for (; number && !nodes[number].next; --*depth) number = nodes[number].parent;
    return nodes[number].next;
}

void trace_write_tree(const Trace *trace, TraceForm form, Buffer *out) {
    const json_t *window = json_object_get(trace->description, "window");
    // A file may hold any number, and no sum may overflow.
    int64_t before =
        (int64_t)((uint64_t)json_integer_value(json_object_get(window, "first")) % (UINT64_C(1) << 62)) - 1;
    Tree tree = {.routines = json_object_get(trace->description, "routines")};
    gather(&tree, events_in(&trace->events), -(int64_t)(uint32_t)json_integer_value(json_object_get(window, "leadIn")));
    link_children(&tree);
    if (form == TRACE_AS_DOT)
        buffer_puts(out, "digraph activations {\n  ordering=out;\n  node [shape=box, style=rounded];\n");
    Node *nodes = tree.nodes.items;
    uint32_t row = 0;
    for (int32_t number = nodes[0].first_child, depth = 0; number;) {
        Node *node = &nodes[number];
        node->row = row++;
        if (form == TRACE_AS_DOT)
            put_vertex(&tree, node, out);
        else
            put_line(&tree, node, depth, before, out);
        number = next_in_preorder(nodes, number, &depth);
    }
    if (form == TRACE_AS_DOT) buffer_puts(out, "}\n");
    ARRAY_FREE(tree.nodes);
    ARRAY_FREE(tree.lanes);
}
