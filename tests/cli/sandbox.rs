//! Runs the binary in a folder of its own.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

const BINARY: &str = env!("CARGO_BIN_EXE_hideseek");

/// `python3` is often a script that looks for an interpreter, and takes ten times as long to start.
/// The tests of `check` start it a thousand times, so the interpreter's own folder comes first.
static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let asked = Command::new("python3").args(["-c", "import sys; print(sys.base_prefix)"]).output();
    let prefix = asked.map(|asked| String::from_utf8(asked.stdout).unwrap());
    let python = prefix.ok().map(|prefix| PathBuf::from(prefix.trim()).join("bin"));
    let usual = env::var_os("PATH").unwrap_or_default();
    env::join_paths(python.into_iter().chain(env::split_paths(&usual))).unwrap()
});

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let names = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<String> = names.collect();
        names.sort();
        names
    }

    fn start(&self, command: &mut Command) -> Child {
        command
            .current_dir(&self.0)
            .env("PATH", &*PATH)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    /// `arguments` are separated by spaces.
    pub fn spawn(&self, arguments: &str) -> Child {
        self.start(Command::new(BINARY).args(arguments.split_whitespace()))
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
        Outcome::of(self.spawn(arguments), input.as_ref())
    }

    /// Runs a script in which `$HIDESEEK` is the binary.
    pub fn shell(&self, script: &str) -> Outcome {
        Outcome::of(self.spawn_shell(script), b"")
    }

    pub fn spawn_shell(&self, script: &str) -> Child {
        self.start(Command::new("bash").args(["-c", script]).env("HIDESEEK", BINARY))
    }
}

impl Outcome {
    pub fn of(mut child: Child, input: &[u8]) -> Self {
        let stdin = child.stdin.take();
        let output = std::thread::scope(|scope| {
            // The child may stop reading early.
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output().unwrap()
        });
        let said = String::from_utf8(output.stderr).unwrap();
        // Whether this note comes depends on how busy the machine is.
        let is_kept = |line: &&str| !line.contains("the table for these rules takes");
        let stderr = said.split_inclusive('\n').filter(is_kept).collect();
        Self { status: output.status.code(), stdout: output.stdout, stderr }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into()
    }

    /// The output of a run that succeeded in silence.
    #[track_caller]
    pub fn success(&self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
        self.text()
    }

    /// A run that succeeded, and said nothing but how it read a graph and which layout it chose.
    #[track_caller]
    pub fn read_a_graph(&self) {
        let is_reading = |line: &str| {
            [": read ", ": from is ", ": the layout is "].iter().any(|part| line.contains(part))
        };
        assert!(self.ends(0, &[": read "]).stderr.lines().all(is_reading), "{}", self.stderr);
    }

    /// Status 1 with a single line that says each of `parts`.
    #[track_caller]
    pub fn fails(&self, parts: &[&str]) -> &Self {
        assert_eq!(self.stderr.lines().count(), 1, "{}", self.stderr);
        self.ends(1, parts)
    }

    #[track_caller]
    pub fn misused(&self, parts: &[&str]) {
        assert_eq!(self.ends(2, parts).text(), "");
    }

    #[track_caller]
    pub fn ends(&self, status: i32, parts: &[&str]) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        parts
            .iter()
            .for_each(|part| assert!(self.stderr.contains(part), "no {part:?} in {}", self.stderr));
        self
    }
}
