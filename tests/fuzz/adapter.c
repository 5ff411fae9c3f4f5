// The target for the debug adapter's requests. The linker sends three calls here: one lets us be a client that waits
// its turn, one fences the worker that runs the program, and one tells of a worker's death.
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/dap/adapter.h"
#include "debug/worker.h"
#include "fuzz.h"

#define PROGRAM "main.pas"

enum { PATIENCE_MICROSECONDS = 500000 }; // of the worker's processor time: an assignment can make the program endless

static Code lines;
static Channel client;
static bool has_lost_a_worker;

static void hang_up(int signal_number) {
    (void)signal_number;
    shutdown(client.output, SHUT_WR);
}

static void tell_client_to_hang_up(int signal_number) {
    kill(getppid(), signal_number);
}

// Whatever the request says, it names no folder, file or terminal but the program.
static void pin_files(json_t *arguments) {
    static const char *const dropped[] = {"cwd", "input", "console", "options"};
    for (size_t i = 0; i < COUNT_OF(dropped); i++) json_object_del(arguments, dropped[i]);
    json_string_set(json_object_get(arguments, "program"), PROGRAM);
    json_string_set(json_object_get(json_object_get(arguments, "source"), "path"), PROGRAM);
}

static void send_next_request(void) {
    if (!lines.size) return hang_up(0);
    Code line = take_until(&lines, "\n");
    if (code_starts_with(line, "!")) take_byte(&line);
    Code command = take_until(&line, " ");
    json_t *arguments = json_loadb((const char *)line.bytes, line.size, JSON_ALLOW_NUL, NULL);
    pin_files(arguments);
    channel_send(&client, json_pack("{si ss so* so*}", "seq", 1, "type", "request", "command",
                                    json_stringn((const char *)command.bytes, command.size), "arguments", arguments));
}

__typeof__(adapter_send_events) __real_adapter_send_events;
__typeof__(worker_run) __real_worker_run;
__typeof__(link_receive) __real_link_receive;

// This ends each of the adapter's turns.
void __wrap_adapter_send_events(Adapter *adapter) {
    __real_adapter_send_events(adapter);
    if (!adapter->is_running || code_starts_with(lines, "!")) send_next_request();
}

// The timer that finds a hang does not pass to a copy of this process, but a limit does.
void __wrap_worker_run(const Image *image, const RunOptions *options, Ledger *ledger, uint8_t *ring, int link) {
    RunOptions fenced = *options;
    program_fence(&fenced, &(Allowance){0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){HANG_SECONDS, HANG_SECONDS});
    (void)signal(SIGPROF, tell_client_to_hang_up);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = PATIENCE_MICROSECONDS}, NULL);
    __real_worker_run(image, &fenced, ledger, ring, link);
}

bool __wrap_link_receive(int link, void *head, size_t head_size, Buffer *body, int *other_link) {
    bool has_come = __real_link_receive(link, head, head_size, body, other_link);
    has_lost_a_worker |= !has_come;
    return has_come;
}

// Each line is a command, a blank and the arguments. It waits for the program to stop, unless it starts with '!'.
// What the adapter sends goes to standard error, since that includes what a sanitizer says in the worker.
void fuzz_adapter(Code input) {
    static Buffer source;
    if (!source.size) source = program_read("adapter.pas");
    folder_put(PROGRAM, code_of(source));
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) fuzz_fail("socketpair", strerror(errno));
    dup2(ends[0], STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    client.output = ends[1];
    lines = input;
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGPROF, hang_up);
    send_next_request();
    command_dap(NULL);
    close(ends[0]);
    close(ends[1]);
    if (has_lost_a_worker) fuzz_fail("a worker of the debugger has died", "see the output above");
}
