// DOS handles and the host's buffering under them: coherence, line ends, and the ways that output could be lost.
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "dos/dos.h"
#include "seeded.h"

typedef struct {
    Dos dos;
    char folder[32];
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = alloc_zeroed(sizeof *fixture);
    memcpy(fixture->folder, "/tmp/mpa-dos-XXXXXX", sizeof "/tmp/mpa-dos-XXXXXX");
    dos_start(&fixture->dos, &(DosOptions){0}, NULL);
    return !mkdtemp(fixture->folder) || chdir(fixture->folder);
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    dos_erase(&fixture->dos, "data");
    dos_stop(&fixture->dos);
    int failed = chdir("/") || rmdir(fixture->folder);
    free(fixture);
    return failed;
}

static void handles_on_one_file_agree(void **state) {
    enum { LIMIT = 300000, LARGEST = 65535 };
    Dos *dos = *state;
    uint8_t *model = alloc_zeroed(LIMIT + LARGEST), *bytes = alloc_zeroed(LARGEST);
    uint32_t handles[2], size = 0, done;
    assert_int_equal(dos_create(dos, "data", &handles[0]) | dos_open(dos, "DATA", STREAM_UPDATE, &handles[1]), 0);
    uint64_t seed = 1;
    for (uint32_t trial = 0, at = 0; trial < 20000; trial++) {
        uint32_t handle = handles[random_below(&seed, 2)];
        uint32_t count = 1 + (uint32_t)random_below(&seed, random_below(&seed, 20) ? 300 : LARGEST);
        at = (random_below(&seed, 4) ? at + (uint32_t)random_below(&seed, 200) : (uint32_t)random_bits(&seed)) % LIMIT;
        assert_int_equal(dos_seek(dos, handle, at), 0);
        int choice = random_below(&seed, 100);
        if (choice == 0) {
            assert_int_equal(dos_truncate(dos, handle), 0);
            memset(model + at, 0, LIMIT + LARGEST - at);
            size = at;
        } else if (choice < 50) {
            assert_int_equal(dos_write(dos, handle, memset(model + at, (int)trial, count), count), 0);
            if (at + count > size) size = at + count;
        } else {
            assert_int_equal(dos_read(dos, handle, bytes, count, &done), 0);
            assert_int_equal(done, at >= size ? 0 : count < size - at ? count : size - at);
            assert_int_equal(memcmp(bytes, model + at, done), 0);
        }
    }
    free(model);
    free(bytes);
}

static void a_lone_line_feed_reads_as_a_dos_line_end(void **state) {
    static const char stored[] = "\na\r\n\nbc\n\rd\r\r\n", expected[] = "\r\na\r\n\r\nbc\r\n\rd\r\r\n";
    Dos *dos = *state;
    uint32_t handle;
    assert_int_equal(dos_create(dos, "data", &handle), 0);
    assert_int_equal(dos_write(dos, handle, (const uint8_t *)stored, sizeof stored - 1), 0);
    for (uint32_t size = 1; size < 20; size++) {
        uint8_t text[64] = {0};
        dos_seek(dos, handle, 0);
        for (uint32_t length = 0, done = 1; done; length += done)
            assert_int_equal(dos_read_text(dos, handle, text + length, size, &done), 0);
        assert_string_equal((char *)text, expected);
    }
}

static void a_full_disk_is_an_error(void **state) {
    Dos *dos = *state;
    uint32_t handle;
    assert_int_equal(dos_create(dos, "/dev/full", &handle), 0);
    assert_int_equal(dos_write(dos, handle, (const uint8_t *)"x", 1), 0);
    assert_int_equal(dos_close(dos, handle), DOS_WRITE_FAULT);
}

static void a_killed_program_keeps_its_output(void **state) {
    int ends[2], status;
    assert_int_equal(pipe(ends), 0);
    if (fork() == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dos_write_text(*state, DOS_OUTPUT, (const uint8_t *)"one\r\ntwo\r", 9);
        dos_write_text(*state, DOS_OUTPUT, (const uint8_t *)"\n", 1);
        _exit(raise(SIGTERM));
    }
    close(ends[1]);
    assert_true(wait(&status) > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    char text[16] = {0};
    assert_true(read(ends[0], text, sizeof text - 1) > 0);
    assert_string_equal(text, "one\ntwo\n");
    close(ends[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(handles_on_one_file_agree, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_lone_line_feed_reads_as_a_dos_line_end, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_full_disk_is_an_error, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_killed_program_keeps_its_output, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
