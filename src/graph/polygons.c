// Bars, and the outlines and insides of polygons.
#include "graph/easel.h"

void paint_bar(const Easel *easel, Box box) {
    int left = (int)most(box.left, easel->clip.left), right = (int)least(box.right, easel->clip.right);
    int bottom = (int)least(box.bottom, easel->clip.bottom);
    uint8_t colour = easel_fill_colour(easel);
    for (int y = (int)most(box.top, easel->clip.top); y <= bottom; y++)
        canvas_span(&easel->canvas, left, right, y, easel_fill_row(easel, y), colour, 0);
}

void polygon_add(Polygon *polygon, Point point) {
    uint32_t count = polygon->vertices.count;
    bool starts = polygon->figure == count,
         closes = !starts && point_is(polygon->vertices.items[polygon->figure].point, point);
    if (closes && count == polygon->figure + 1) return;
    ARRAY_PUSH(polygon->vertices, (Vertex){point, starts});
    if (closes) polygon->figure = count + 1;
}

void polygon_close(Polygon *polygon) {
    if (polygon->vertices.count == 0) return;
    Vertex last = {polygon->vertices.items[0].point, polygon->figure == polygon->vertices.count};
    ARRAY_PUSH(polygon->vertices, last);
}

void paint_outline(const Easel *easel, const Polygon *polygon, LineStyle style) {
    const Vertex *vertices = polygon->vertices.items;
    for (uint32_t i = 1; i < polygon->vertices.count; i++)
        if (!vertices[i].starts_figure) paint_line(easel, vertices[i - 1].point, vertices[i].point, style);
}

// Where an edge meets a row, as one number that sorts by row and then by column.
typedef ARRAY(int32_t) Crossings;

// An edge has its top row and lacks its bottom one. Columns are rounded towards its top end.
static void add_crossings(Crossings *crossings, Box clip, Point a, Point b) {
    Point top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
    for (int y = (int)most(top.y, clip.top); y < bottom.y && y <= clip.bottom; y++) {
        int x = top.x + (int)((int64_t)(y - top.y) * (bottom.x - top.x) / (bottom.y - top.y));
        ARRAY_PUSH(*crossings, y << 16 | (x - INT16_MIN));
    }
}

static int compare_crossings(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

// A counting sort by row leaves each row only its own few crossings to order.
static int32_t *sorted_crossings(const Crossings *crossings, int rows) {
    uint32_t *ends = alloc_zeroed((size_t)(rows + 1) * sizeof *ends);
    int32_t *sorted = alloc_zeroed(crossings->count * sizeof *sorted);
    ARRAY_EACH (crossing, *crossings) ends[(*crossing >> 16) + 1]++;
    for (int y = 1; y < rows; y++) ends[y] += ends[y - 1];
    ARRAY_EACH (crossing, *crossings) sorted[ends[*crossing >> 16]++] = *crossing;
    for (uint32_t y = 0, start = 0; start < crossings->count; start = ends[y++])
        if (ends[y] - start > 2) qsort(sorted + start, ends[y] - start, sizeof *sorted, compare_crossings);
    free(ends);
    return sorted;
}

// Unlike a bar, a polygon is left as it is by the empty pattern.
void paint_inside(const Easel *easel, const Polygon *polygon) {
    if (easel->settings->fill_style == EMPTY_FILL) return;
    Crossings crossings = {0};
    const Vertex *vertices = polygon->vertices.items;
    for (uint32_t i = 1; i < polygon->vertices.count; i++)
        if (!vertices[i].starts_figure)
            add_crossings(&crossings, easel->clip, vertices[i - 1].point, vertices[i].point);
    if (crossings.count == 0) return;
    int32_t *sorted = sorted_crossings(&crossings, easel->clip.bottom + 1);
    for (uint32_t i = 0; i + 1 < crossings.count; i++) {
        Point from = point_at(sorted[i] + INT16_MIN, sorted[i] >> 16);
        Point to = point_at(sorted[i + 1] + INT16_MIN, sorted[i + 1] >> 16);
        if (from.y != to.y) continue; // a figure that is not closed leaves an odd one
        paint_bar(easel, box_between(from, to));
        i++;
    }
    free(sorted);
    ARRAY_FREE(crossings);
}
