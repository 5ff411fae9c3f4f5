// Copies of this process: fork, and a pair of sockets for each.
#include "host/copies.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/file.h"
#include "host/process.h"

enum { LONGEST_WAIT = 200 }; // milliseconds

// By number, since a program that runs another waits for that one itself.
static void forget_ended(Copies *made) {
    for (uint32_t i = made->count; i--;)
        if (waitpid(made->items[i], NULL, WNOHANG) != 0) made->items[i] = made->items[--made->count];
}

CopyOutcome copies_make(Copies *made, int *link) {
    int ends[2];
    forget_ended(made);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return COPY_FAILED;
    pid_t copy = fork();
    host_close_after(ends[copy != 0], false);
    *link = ends[copy == 0];
    if (copy < 0) host_close_after(*link, false);
    if (copy == 0) made->count = 0;
    if (copy > 0) ARRAY_PUSH(*made, copy);
    return copy < 0 ? COPY_FAILED : copy ? COPY_MADE : COPY_IS_THIS;
}

static void keep_only(const int standard[3], int link) {
    for (int i = 0; i < 3; i++) dup2(standard[i], i);
    for (int other = 3; other < link; other++) close(other);
    closefrom(link + 1);
}

void copies_serve_master(const int standard[3], int link) {
    keep_only(standard, link);
    (void)signal(SIGINT, SIG_IGN);
    (void)signal(SIGQUIT, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

void copies_isolate(int link) {
    static const int fatal[] = {SIGTERM, SIGHUP, SIGXCPU};
    int nowhere = open("/dev/null", O_RDWR);
    keep_only((int[]){nowhere, nowhere, nowhere}, link);
    for (size_t i = 0; i < COUNT_OF(fatal); i++) (void)signal(fatal[i], SIG_DFL);
    (void)signal(SIGCHLD, SIG_IGN); // it sleeps for long, and its own copies would stay unburied
}

void copies_end_this(void) {
    (void)raise(SIGTERM);
    _exit(0);
}

void copies_adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void copies_bury(void) {
    while (waitpid(-1, NULL, WNOHANG) > 0) continue;
}

void copies_end(Copies *made) {
    forget_ended(made);
    ARRAY_EACH (copy, *made) {
        kill(*copy, SIGTERM);
        host_await(*copy);
    }
    ARRAY_FREE(*made);
    // The others end by themselves, unless they are busy.
    for (int waited = 0, ended; waited < LONGEST_WAIT && (ended = waitpid(-1, NULL, WNOHANG)) >= 0; waited += !ended)
        if (!ended) usleep(1000);
}

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} Enclosure;

// The other link travels with the size, which is too short to be split.
bool link_send(int link, const void *head, size_t head_size, const Buffer *body, int other_link) {
    size_t size = body ? body->size : 0;
    Enclosure enclosure = {.header = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(CMSG_DATA(&enclosure.header), &other_link, sizeof other_link);
    struct msghdr message = {.msg_iov = &(struct iovec){&size, sizeof size}, .msg_iovlen = 1};
    if (other_link != NO_LINK_TO_COPY) message.msg_control = &enclosure, message.msg_controllen = sizeof enclosure;
    ssize_t sent;
    do sent = sendmsg(link, &message, MSG_NOSIGNAL);
    while (sent < 0 && errno == EINTR);
    if (other_link != NO_LINK_TO_COPY) close(other_link);
    return sent == sizeof size && host_write_all(link, head, head_size) == head_size &&
           (!body || host_write_all(link, body->bytes, size) == size);
}

static bool receive_all(int link, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = recv(link, (char *)bytes + done, size - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR)) return false;
        if (got > 0) done += (size_t)got;
    }
    return true;
}

bool link_receive(int link, void *head, size_t head_size, Buffer *body, int *other_link) {
    size_t size;
    Enclosure enclosure = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){&size, sizeof size},
                             .msg_iovlen = 1,
                             .msg_control = &enclosure,
                             .msg_controllen = sizeof enclosure};
    ssize_t got;
    do got = recvmsg(link, &message, MSG_CMSG_CLOEXEC);
    while (got < 0 && errno == EINTR);
    if (got != sizeof size) return false;
    *other_link = NO_LINK_TO_COPY;
    if (enclosure.header.cmsg_len == CMSG_LEN(sizeof(int)))
        memcpy(other_link, CMSG_DATA(&enclosure.header), sizeof(int));
    body->size = 0;
    if (!receive_all(link, head, head_size) || !receive_all(link, buffer_reserve(body, size + 1), size)) return false;
    body->size = size;
    return true;
}
