// Copies of this process, each of which talks to one master over a link of its own. A copy may make further copies.
#ifndef MPA_HOST_COPIES_H
#define MPA_HOST_COPIES_H

#include <stdbool.h>

#include "base/alloc.h"
#include "base/buffer.h"

enum { NO_LINK_TO_COPY = -1 };

// The processes that this one has made and not yet seen end.
typedef ARRAY(int) Copies;

typedef enum { COPY_FAILED, COPY_MADE, COPY_IS_THIS } CopyOutcome;

// Each side gets its end of the new link. A failure leaves its cause in errno.
CopyOutcome copies_make(Copies *made, int *link);
// For the master's own copy: it gets these standard streams, leaves Ctrl-C to the master, and ends when that does.
void copies_serve_master(const int standard[3], int link);
// For a copy that must not reach the outside: it keeps no descriptor but the link, and no handler of a fatal signal.
void copies_isolate(int link);
_Noreturn void copies_end_this(void);

// For the master: copies of copies become its own to bury, once their parents have gone.
void copies_adopt_orphans(void);
void copies_bury(void);
// Asks those that were made here to end, as `kill` would, and waits until they have; and briefly for the orphans.
void copies_end(Copies *made);

// A message is some bytes, and perhaps another link, which passes to the receiver. These fail if the other side has
// gone.
bool link_send(int link, const void *head, size_t head_size, const Buffer *body, int other_link);
bool link_receive(int link, void *head, size_t head_size, Buffer *body, int *other_link);

#endif
