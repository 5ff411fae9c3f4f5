// Reading the records of an object file. Like TP7, this ignores their checksums, which tools often left wrong.
#include "link/object_file.h"

// An odd type is the same record with offsets of 32 bits.
enum {
    THEADR = 0x80,
    LHEADR = 0x82,
    MODEND = 0x8A,
    EXTDEF = 0x8C,
    PUBDEF = 0x90,
    LNAMES = 0x96,
    SEGDEF = 0x98,
    GRPDEF = 0x9A,
    FIXUPP = 0x9C,
    LEDATA = 0xA0,
    LIDATA = 0xA2,
    COMDEF = 0xB0,
    BAKPAT = 0xB2,
    LEXTDEF = 0xB4,
    LCOMDEF = 0xB8,
    CEXTDEF = 0xBC,
    COMDAT = 0xC2,
    NBKPAT = 0xC8,
    LLNAMES = 0xCA,
    LAST_TYPE = 0xCE,
    RECORD_HEAD = 3,
    MAX_SEGMENTS = 255,
    MAX_REPEAT_DEPTH = 32
};

typedef enum { BY_SEGMENT, BY_GROUP, BY_EXTERNAL, BY_FRAME_NUMBER } Method;

typedef struct {
    Method method;
    uint32_t index; // from 1
} Referent;

typedef struct {
    ObjectFile *object;
    const uint8_t *at, *end; // of the record's contents
    uint32_t offset_size;
    const char *fault; // the first
    ARRAY(const char *) names;
    ARRAY(uint32_t) groups;
    Referent threads[4];
    uint32_t data_segment, data_offset, data_size; // of the latest data, to which fixups apply
    bool data_is_repeated;
} Reader;

static bool require(Reader *reader, bool holds, const char *fault) {
    if (!holds && !reader->fault) reader->fault = fault;
    return !reader->fault;
}

static bool has_more(const Reader *reader) {
    return reader->at < reader->end && !reader->fault;
}

// After a fault, this and the next three give 0 or nothing.
static Code take_bytes(Reader *reader, uint32_t size) {
    if (!require(reader, size <= reader->end - reader->at, "it ends in the middle of a field")) size = 0;
    reader->at += size;
    return (Code){reader->at - size, size};
}

static uint32_t take_number(Reader *reader, uint32_t size) {
    Code field = take_bytes(reader, size);
    uint32_t number = 0;
    while (field.size) number = number << 8 | field.bytes[--field.size];
    return number;
}

static uint32_t take_index(Reader *reader) {
    uint32_t first = take_number(reader, 1);
    return first & 0x80 ? (first & 0x7F) << 8 | take_number(reader, 1) : first;
}

static const char *take_name(Reader *reader) {
    Code name = take_bytes(reader, take_number(reader, 1));
    char *text = arena_string(&reader->object->names, (const char *)name.bytes, name.size);
    for (uint32_t i = 0; i < name.size; i++)
        if (text[i] < ' ' || text[i] > '~') text[i] = '?'; // messages quote names
    return text;
}

static bool is_index(Reader *reader, uint32_t index, uint32_t count) {
    return require(reader, index >= 1 && index <= count, "it refers to a name, segment or symbol that is not defined");
}

static void read_segment(Reader *reader) {
    enum { ALIGNMENT = 0xE0, IS_64K = 2 };
    uint32_t attributes = take_number(reader, 1);
    bool is_absolute = !(attributes & ALIGNMENT);
    if (is_absolute) take_bytes(reader, 3);
    uint32_t size = take_number(reader, reader->offset_size), name = take_index(reader);
    if (attributes & IS_64K) size = SEGMENT_SIZE;
    require(reader, size <= SEGMENT_SIZE, "its segment is larger than 64K");
    require(reader, reader->object->segments.count < MAX_SEGMENTS, "there are too many segments");
    if (is_index(reader, name, reader->names.count))
        ARRAY_PUSH(reader->object->segments,
                   (ObjectSegment){is_absolute ? "" : reader->names.items[name - 1], .size = size});
}

static void read_group(Reader *reader) {
    uint32_t first = NO_SEGMENT;
    take_index(reader);
    if (has_more(reader) && take_number(reader, 1)) first = take_index(reader) - 1;
    if (first == NO_SEGMENT || is_index(reader, first + 1, reader->object->segments.count))
        ARRAY_PUSH(reader->groups, first);
}

static void read_publics(Reader *reader) {
    take_index(reader);
    uint32_t segment = take_index(reader);
    if (!segment) take_number(reader, 2);
    if (segment && !is_index(reader, segment, reader->object->segments.count)) return;
    while (has_more(reader)) {
        const char *name = take_name(reader);
        uint32_t offset = take_number(reader, reader->offset_size);
        take_index(reader);
        if (require(reader, !segment || offset <= reader->object->segments.items[segment - 1].size,
                    "a public symbol lies outside its segment"))
            ARRAY_PUSH(reader->object->publics, (ObjectPublic){name, segment - 1, offset});
    }
}

// Returns where `size` bytes go in the segment; or NULL after a fault, or without a segment.
static uint8_t *room_for(Reader *reader, ObjectSegment *segment, uint32_t offset, uint64_t size) {
    if (!segment) return NULL;
    if (!require(reader, offset + size <= segment->size, "its data runs past the end of the segment")) return NULL;
    if (!segment->bytes.size) memset(buffer_reserve(&segment->bytes, segment->size + 1), 0, segment->size + 1);
    segment->bytes.size = segment->size;
    return segment->bytes.bytes + offset;
}

static uint32_t store_bytes(Reader *reader, ObjectSegment *segment, uint32_t offset, Code bytes) {
    uint8_t *room = room_for(reader, segment, offset, bytes.size);
    if (room) memcpy(room, bytes.bytes, bytes.size);
    return bytes.size;
}

// block = count (0 size bytes | blocks {block}). Returns the size of what it stands for.
static uint32_t store_repeated(Reader *reader, ObjectSegment *segment, uint32_t offset, uint32_t depth) {
    uint32_t count = take_number(reader, reader->offset_size), blocks = take_number(reader, 2), size = 0;
    if (!require(reader, depth < MAX_REPEAT_DEPTH, "its repeated data nests too deeply")) return 0;
    if (!count) segment = NULL; // its contents are read, and stored nowhere
    if (!blocks) size = store_bytes(reader, segment, offset, take_bytes(reader, take_number(reader, 1)));
    for (; blocks && !reader->fault; blocks--) size += store_repeated(reader, segment, offset + size, depth + 1);
    uint8_t *room = room_for(reader, segment, offset, (uint64_t)count * size);
    for (uint32_t i = size; room && i < count * size; i++) room[i] = room[i - size];
    return count * size;
}

static void read_data(Reader *reader, bool is_repeated) {
    uint32_t index = take_index(reader), offset = take_number(reader, reader->offset_size);
    if (!is_index(reader, index, reader->object->segments.count)) return;
    ObjectSegment *segment = &reader->object->segments.items[index - 1];
    reader->data_segment = index - 1;
    reader->data_offset = offset;
    reader->data_size = 0;
    reader->data_is_repeated = is_repeated;
    if (!is_repeated)
        reader->data_size = store_bytes(reader, segment, offset, take_bytes(reader, reader->end - reader->at));
    while (has_more(reader)) offset += store_repeated(reader, segment, offset, 0);
}

static Referent take_referent(Reader *reader, uint32_t method) {
    return (Referent){method, method == BY_FRAME_NUMBER ? take_number(reader, 2) : take_index(reader)};
}

// Frames are passed over: every offset counts from the segment in which its target ends up.
static void skip_frame(Reader *reader, uint32_t method) {
    if (method <= BY_FRAME_NUMBER) take_referent(reader, method);
}

static void read_thread(Reader *reader, uint32_t head) {
    enum { IS_FRAME = 0x40 };
    if (head & IS_FRAME)
        skip_frame(reader, head >> 2 & 7);
    else
        reader->threads[head & 3] = take_referent(reader, head >> 2 & 3);
}

static void take_target(Reader *reader, ObjectFixup *fixup) {
    enum { FRAME_BY_THREAD = 0x80, TARGET_BY_THREAD = 8, NO_DISPLACEMENT = 4 };
    const ObjectFile *object = reader->object;
    uint32_t form = take_number(reader, 1);
    if (!(form & FRAME_BY_THREAD)) skip_frame(reader, form >> 4 & 7);
    Referent target = form & TARGET_BY_THREAD ? reader->threads[form & 3] : take_referent(reader, form & 3);
    if (!(form & NO_DISPLACEMENT)) fixup->displacement = take_number(reader, reader->offset_size);
    const uint32_t counts[] = {object->segments.count, reader->groups.count, object->externals.count};
    fixup->is_external = target.method == BY_EXTERNAL;
    fixup->is_group = target.method == BY_GROUP;
    fixup->target = NO_SEGMENT;
    if (target.method != BY_FRAME_NUMBER && is_index(reader, target.index, counts[target.method]))
        fixup->target = target.method == BY_GROUP ? reader->groups.items[target.index - 1] : target.index - 1;
}

static void read_fixup(Reader *reader, uint32_t head) {
    enum { IS_ABSOLUTE = 0x40, OFFSET = 1, BASE = 2, POINTER = 3, LOADER_OFFSET = 5 };
    uint32_t at = (head & 3) << 8 | take_number(reader, 1), location = head >> 2 & 15;
    ObjectFixup fixup = {reader->data_segment, reader->data_offset + at, .part = PART_OF_OTHER_SIZE};
    if (location == OFFSET || location == LOADER_OFFSET)
        fixup.part = head & IS_ABSOLUTE ? PART_OF_OFFSET : PART_OF_DISTANCE;
    else if ((head & IS_ABSOLUTE) && (location == BASE || location == POINTER))
        fixup.part = location == BASE ? PART_OF_SEGMENT : PART_OF_OFFSET;
    take_target(reader, &fixup);
    uint32_t size = fixup.part == PART_OF_OTHER_SIZE ? 1 : location == POINTER ? 4 : 2;
    fixup.is_in_repeated_data = reader->data_is_repeated;
    if (!require(reader, fixup.is_in_repeated_data || at + size <= reader->data_size,
                 "a fixup lies outside the plain data before it"))
        return;
    ARRAY_PUSH(reader->object->fixups, fixup);
    fixup.at += 2;
    fixup.part = PART_OF_SEGMENT;
    if (size == 4) ARRAY_PUSH(reader->object->fixups, fixup);
}

static void read_record(Reader *reader, uint32_t type) {
    switch (type) {
    case LNAMES:
    case LLNAMES:
        while (has_more(reader)) ARRAY_PUSH(reader->names, take_name(reader));
        break;
    case EXTDEF:
    case LEXTDEF:
        for (; has_more(reader); take_index(reader)) ARRAY_PUSH(reader->object->externals, take_name(reader));
        break;
    case FIXUPP:
        while (has_more(reader)) {
            uint32_t head = take_number(reader, 1);
            (head & 0x80 ? read_fixup : read_thread)(reader, head);
        }
        break;
    case SEGDEF: read_segment(reader); break;
    case GRPDEF: read_group(reader); break;
    case PUBDEF: read_publics(reader); break;
    case LEDATA:
    case LIDATA: read_data(reader, type == LIDATA); break;
    case COMDEF:
    case LCOMDEF:
    case CEXTDEF:
    case COMDAT: require(reader, false, "it has communal variables or code, which cannot be linked"); break;
    case BAKPAT:
    case NBKPAT: require(reader, false, "it has back-patches, which cannot be linked"); break;
    default: require(reader, type >= THEADR && type <= LAST_TYPE, "its type is unknown"); break;
    }
}

static bool starts_like_object(Code file, Buffer *problem) {
    if (file.size && (file.bytes[0] == THEADR || file.bytes[0] == LHEADR)) return true;
    buffer_puts(problem, !file.size                          ? "it is empty"
                         : code_starts_with(file, "\177ELF") ? "it is an ELF file"
                         : file.bytes[0] == 0xF0             ? "it is a library"
                                                             : "it does not start like one");
    return false;
}

bool object_file_read(ObjectFile *object, Code file, Buffer *problem) {
    if (!starts_like_object(file, problem)) return false;
    Reader reader = {.object = object};
    for (uint32_t start = 0, type = 0; type != MODEND && !reader.fault;) {
        uint32_t rest = file.size - start, size = rest < RECORD_HEAD ? 0 : (uint32_t)load_u16(file.bytes + start + 1);
        if (require(&reader, size && RECORD_HEAD + size <= rest, "it is cut short")) {
            type = file.bytes[start] & ~1U;
            reader.offset_size = file.bytes[start] & 1 ? 4 : 2;
            reader.at = file.bytes + start + RECORD_HEAD;
            reader.end = reader.at + size - 1;
            read_record(&reader, type);
        }
        if (reader.fault) buffer_printf(problem, "in the record at byte %u, %s", start, reader.fault);
        start += RECORD_HEAD + size;
    }
    ARRAY_FREE(reader.names);
    ARRAY_FREE(reader.groups);
    return !reader.fault;
}

void object_file_free(ObjectFile *object) {
    ARRAY_EACH (segment, object->segments) buffer_free(&segment->bytes);
    ARRAY_FREE(object->segments);
    ARRAY_FREE(object->publics);
    ARRAY_FREE(object->externals);
    ARRAY_FREE(object->fixups);
    arena_free(&object->names);
}
