"""A host that fails: a C compiler that is broken or slow, a kill, a full disk, and a cache that many runs share."""
from __future__ import annotations

import os
import pty
import random
import shutil
import signal
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from commands.base import REAL_CC, CommandTest, Result
from commands.native_test import BUSY
from commands.overlay_test import OUTPUT, OverlayTest

# It has a pass of its own, as gcc has.
ENDLESS_CC = 'sleep 1000 & echo $$ $! >"$NOTES.new"; mv "$NOTES.new" "$NOTES"; wait'


def exists(process: int) -> bool:
    try:
        return ") Z " not in Path(f"/proc/{process}/stat").read_text()
    except OSError:
        return False


class FaultTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.temporary, self.notes = self.folder.parent / "tmp", self.folder.parent / "notes"
        self.temporary.mkdir()
        self.environment.update(TMPDIR=str(self.temporary), NOTES=str(self.notes))
        self.addCleanup(lambda: self.assertEqual(list(self.temporary.iterdir()), []))

    def start(self, *words: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen([self.mpa_path, *words], cwd=self.folder, env=self.environment,
                                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def mpa_with_fault(self, fault: str, *words: str, in_children: bool = False) -> Result:
        """strace makes a system call go wrong. The check for leaks would need ptrace for itself."""
        return self.execute("strace", *(["-f"] if in_children else []), "-o", "/dev/null", "-e", f"inject={fault}",
                            str(self.mpa_path), *words, ASAN_OPTIONS="detect_leaks=0")

    def entries(self) -> list[Path]:
        return sorted(self.cache.glob("megapascal/*"))


class BrokenCompiler(FaultTest):
    def test_each_way_to_fail(self) -> None:
        self.write("busy.pas", BUSY)
        self.write("hello", "old")
        rubbish = 'while [ "$1" != -o ]; do shift; done; echo rubbish >"$2"'
        for script, reason in [("echo out of luck >&2; exit 1", "'cc' failed:\nout of luck"), ("kill -9 $$", "failed"),
                               ("exit 0", "made no library"), (rubbish, "made no library")]:
            self.fake_cc(script)
            for words in ("run --engine native", "build --native"):
                result = self.mpa(*words.split(), "hello.pas")
                self.assertEqual((result.status, result.out), (1, ""))
                self.assertIn(reason, result.err)
            self.assert_prints(self.mpa("busy.pas"), "TRUE\n")
        self.assertEqual(self.read("hello"), b"old")
        self.assertEqual([entry for entry in self.entries() if entry.suffix == ".so"], [])

    def test_a_server_that_it_starts_is_not_waited_for(self) -> None:
        self.fake_cc(f'setsid sh -c \'sleep 1000 & echo $! >"$NOTES"\'; {REAL_CC}')
        try:
            self.assert_prints(self.mpa("--engine", "native", "hello.pas"), "Hello\n")
        finally:
            os.kill(int(self.notes.read_text()), signal.SIGKILL)

    def test_no_temporary_folder(self) -> None:
        self.write("busy.pas", BUSY)
        missing = {"TMPDIR": str(self.temporary / "none")}
        self.assert_refuses(self.mpa_with(missing, "--engine", "native", "hello.pas"), "temporary folder")
        self.assert_prints(self.mpa_with(missing, "busy.pas"), "TRUE\n")

    def test_progress_on_a_terminal(self) -> None:
        """The compiler goes on only once the line has been seen."""
        self.fake_cc(f'until [ -e "$NOTES" ]; do sleep 0.05; done; {REAL_CC}')
        process, terminal = pty.fork()
        if not process:
            os.chdir(self.folder)
            os.execve(self.mpa_path, ["mpa", "--engine", "native", "hello.pas"], {**self.environment, "TERM": "xterm"})
        shown = os.read(terminal, 4096)
        self.notes.touch()
        while b"Hello" not in shown:
            shown += os.read(terminal, 4096)
        self.assertEqual(os.waitpid(process, 0)[1], 0)
        os.close(terminal)
        self.assertRegex(shown, rb"\A(\rmpa: compiling to native code \(\d+ s\)\x1b\[K)+\r\x1b\[KHello")


class Kills(FaultTest):
    def test_while_the_c_compiler_works(self) -> None:
        self.fake_cc(ENDLESS_CC)
        self.write("hello", "old")
        self.write("endless.pas", "var N: LongInt; begin repeat Inc(N) until False end.")
        for words in ("build --native hello.pas", "--engine native hello.pas", "endless.pas"):
            for number in (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP):
                self.notes.unlink(missing_ok=True)
                with self.start(*words.split()) as process:
                    self.wait_until(self.notes.exists)
                    process.send_signal(number)
                self.wait_until(lambda: not any(exists(int(word)) for word in self.notes.read_text().split()))
                self.wait_until(lambda: not any(self.temporary.iterdir()))
        self.assertEqual((self.files(), self.read("hello")), (["endless.pas", "hello", "hello.pas"], b"old"))

    def test_the_next_run_goes_on_with_a_build(self) -> None:
        steps = "".join(f"procedure Step{step}; begin {f'Sum := Sum * 3 + {step};' * 80} end;" for step in range(4))
        self.write("long.pas", f"var Sum, Turn: LongInt; {steps} begin repeat Step0; Step1; Step2; Step3; Inc(Turn) "
                               "until (Turn = 50000) and (ParamCount = 1); WriteLn(Sum) end.")
        for script, kind in [("exec sleep 1000", ".hot"),
                             (f'case "$*" in *PART=0*) {REAL_CC};; *) exec sleep 1000;; esac', ".o"),
                             (f'echo "$@" >>"$NOTES"; {REAL_CC}', ".so")]:
            self.fake_cc(script)
            with self.start("long.pas") as process:
                try:
                    self.wait_until(lambda: any(entry.suffix == kind for entry in self.entries()))
                finally:
                    process.kill()
            self.wait_until(lambda: not any(self.temporary.iterdir()))
        self.assertIn("PART=1", self.notes.read_text())
        self.assertNotIn("PART=0", self.notes.read_text())
        self.assert_prints(self.mpa("long.pas", "ends"), self.mpa("--engine", "interp", "long.pas", "ends").out)

    def kill_at_each_write(self, *words: str) -> None:
        """Kills mpa at its first write, then in another run at its second, and so on while there are any."""
        before = {name: self.read(name) for name in self.files()}
        for count in range(1, 20):
            result = self.mpa_with_fault(f"write:signal=KILL:when={count}", *words)
            if result.status != -signal.SIGKILL:
                break
            self.assertEqual({name: self.read(name) for name in self.files()}, before)
            self.assertLessEqual({entry.suffix for entry in self.entries()}, {".so"})
        self.assertEqual((result.status, result.err), (0, ""))
        self.assertGreater(count, 1)

    def test_while_the_output_is_written(self) -> None:
        self.write("hello.pcode", "old")
        self.kill_at_each_write("build", "hello.pas")
        self.assert_prints(self.mpa("hello.pcode"), "Hello\n")

    def test_while_the_cache_is_written(self) -> None:
        self.kill_at_each_write("--engine", "native", "hello.pas")
        self.assert_prints(self.mpa("--engine", "native", "hello.pas"), "Hello\n")


class Grading(FaultTest):
    def test_output_that_cannot_be_read_is_not_judged(self) -> None:
        """A worker's third seek is for the output of its second case, which must not be taken to be empty."""
        self.write("cases/1.out", "Hello")
        self.write("cases/2.out", "")
        result = self.mpa_with_fault("lseek:error=EIO:when=3", "test", "--jobs=1", "cases", "hello.pas",
                                     in_children=True)
        self.assertEqual(result.status, 1)
        self.assertIn("case 2: not run: cannot read the program's output: Input/output error", result.out)

    def test_a_kill_leaves_no_folder(self) -> None:
        self.write("cases/1.out", "")
        self.write("endless.pas", "var F: Text; begin Assign(F, 'BEGUN'); Rewrite(F); repeat until False end.")
        with self.start("test", "--cpu-limit=1000", "cases", "endless.pas") as process:
            self.wait_until(lambda: any(self.temporary.glob("*/BEGUN")))
            process.kill()
        self.wait_until(lambda: not any(self.temporary.iterdir()))


class FailedBuilds(FaultTest, OverlayTest):
    def test_the_old_program_keeps_its_overlays(self) -> None:
        self.mpa("build", "main.pas")
        self.write_program(statements=2)
        self.fake_cc("exit 1")
        self.assert_refuses(self.mpa("build", "--native", "main.pas"), "'cc' failed")
        self.assert_prints(self.mpa("main.pcode"), OUTPUT)
        # There is room for the overlay file, and not for the image.
        result = self.mpa_under_ulimit("-f 2", "build", "main.pas")
        self.assert_refuses(result, "cannot write main.pcode")
        self.assert_prints(self.mpa("main.pcode"), OUTPUT)

    def test_output_through_a_link_to_a_descriptor(self) -> None:
        with (self.folder / "copy").open("wb") as copy:
            self.assert_prints(self.execute(str(self.mpa_path), "build", "hello.pas", "-o", "/dev/fd/1",
                                            stdout=copy.fileno()), "")
        self.assert_prints(self.mpa("copy"), "Hello\n")

    def test_longest_name(self) -> None:
        for _ in range(2):
            self.assert_prints(self.mpa("build", "hello.pas", "-o", "n" * 255), "")

    def test_read_only_folders(self) -> None:
        self.write("hello.pcode", "old")
        self.cache.mkdir()
        copy = shutil.copy(self.mpa_path, self.folder.parent)
        for path, mode in ((self.folder.parent, 0o755), (self.temporary, 0o777), (self.folder, 0o555),
                           (self.cache, 0o555)):
            path.chmod(mode)
        self.assert_refuses(self.execute_unprivileged(copy, "build", "hello.pas"), "hello.pcode: Permission denied")
        for engine in ("auto", "paged", "native"):
            self.assert_prints(self.execute_unprivileged(copy, "--engine", engine, "hello.pas"), "Hello\n")
        self.assertEqual(self.read("hello.pcode"), b"old")


class Cache(FaultTest):
    def run_native(self, expected: str = "Hello\n") -> None:
        self.assert_prints(self.mpa("--engine", "native", "hello.pas"), expected)

    def test_a_short_run_leaves_nothing(self) -> None:
        self.assert_prints(self.mpa("hello.pas"), "Hello\n")
        self.assertEqual(self.entries(), [])

    def test_unusable_folder(self) -> None:
        self.cache.write_text("a file")
        self.run_native()

    def test_fifty_runs_at_once(self) -> None:
        """Each compiler copies a library that was made beforehand, so they all write the cache together."""
        self.fake_cc(f'{REAL_CC} && while [ "$1" != -o ]; do shift; done && cp "$2" "$NOTES"')
        self.run_native()
        shutil.rmtree(self.cache)
        self.fake_cc('while [ "$1" != -o ]; do shift; done; sleep 0.5; cp "$NOTES" "$2"')
        with ThreadPoolExecutor(50) as pool:
            list(pool.map(lambda _: self.run_native(), range(50)))
        self.assertEqual(len(self.entries()), 1)
        self.fake_cc("exit 1")
        self.run_native()

    def test_changed_unit_or_include(self) -> None:
        """Neither a file's size nor its time changes."""
        self.write("hello.pas", "uses Tools; {$I part.inc} begin Write(F * (ParamCount + 10) + G) end.")
        for unit, include in ((1, 2), (3, 2), (3, 4), (1, 2)):
            self.write("tools.pas", f"unit Tools; interface function F: Byte; implementation "
                                    f"function F: Byte; begin F := {unit} end; end.")
            self.write("part.inc", f"const G = {include};")
            for name in self.files():
                os.utime(self.folder / name, (1e9, 1e9))
            self.run_native(f"{unit}{include}")
        self.assertEqual(len(self.entries()), 3)

    def test_entries_that_are_damaged_or_exchanged(self) -> None:
        self.run_native()
        [first] = self.entries()
        self.write("hello.pas", "begin Write(ParamCount + 7) end.")
        self.run_native("7")
        [second] = set(self.entries()) - {first}
        whole = second.read_bytes()
        place = random.Random(1).randrange(len(whole))
        flipped = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1:]
        for contents in (first.read_bytes(), flipped, whole[:len(whole) // 2], b""):
            second.write_bytes(contents)
            self.run_native("7")
            self.assertNotEqual(second.read_bytes(), contents)

    def test_private(self) -> None:
        folder = self.cache / "megapascal"
        self.run_native()
        self.assertEqual(stat.S_IMODE(folder.stat().st_mode), 0o700)
        folder.chmod(0o777)
        self.fake_cc("exit 1")
        self.assert_refuses(self.mpa("--engine", "native", "hello.pas"), "'cc' failed")
        self.fake_cc(REAL_CC)
        self.entries()[0].unlink()
        folder.chmod(0o755)
        self.run_native()
        self.assertEqual(stat.S_IMODE(folder.stat().st_mode), 0o700)

    def test_bounded(self) -> None:
        folder = self.cache / "megapascal"
        for count, size, kept in ((2100, 0, 2000), (20, 10 << 20, 12)):
            shutil.rmtree(self.cache, ignore_errors=True)
            folder.mkdir(parents=True, mode=0o700)
            for age in range(count):
                with (folder / f"{age}.old").open("wb") as entry:
                    entry.truncate(size)
                os.utime(entry.name, (1e9 - age, 1e9 - age))
            self.run_native()
            self.assertEqual(sorted(int(entry.stem) for entry in folder.glob("*.old")), list(range(kept)))
