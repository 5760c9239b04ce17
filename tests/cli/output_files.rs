//! `--output` to files that a rename would harm, or cannot replace.

use std::fs;
use std::io::Write;
use std::os::unix::fs::MetadataExt;

use hideseek::classic;

use super::sandbox::Sandbox;

const ANSWER: &str = "query 5 17 --output";
/// This takes hours, so a test that ends has been refused before the work.
const SLOW_TABLE: &str = "generate --moves +2,-1 --max 2000000 --output";
const NOBODY: u32 = 65534;

/// A folder with the file `old` and the table `t.hst`, which anyone may write.
fn with_files() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old", "some longer contents\n");
    sandbox.write("t.hst", classic().as_bytes());
    sandbox.shell("chmod 666 old t.hst").success();
    sandbox
}

/// Whether a script that needs privileges works here. If not, the test says so and ends.
fn can(sandbox: &Sandbox, script: &str) -> bool {
    let works = sandbox.shell(script).status == Some(0);
    if !works {
        // The test runner would hide what `eprintln!` prints.
        let _ = writeln!(std::io::stderr(), "NOT TESTED: this user cannot run `{script}`");
    }
    works
}

/// The command, for an ordinary user who does not own the files. Only root can become one.
fn as_another_user(sandbox: &Sandbox) -> Option<String> {
    let command = format!("setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups ./hideseek");
    can(sandbox, &format!("cp $HIDESEEK . && chmod 777 . && {command} --version"))
        .then_some(command)
}

#[test]
fn links_and_attributes_are_kept() {
    let sandbox = with_files();
    sandbox.shell("ln old alias; ln t.hst alias.hst").success();
    sandbox.feed("query --output old", "5 x").fails(&["line 1"]);
    assert_eq!(sandbox.read("alias"), b"some longer contents\n");
    sandbox.run(&format!("{ANSWER} old")).success();
    assert_eq!([sandbox.read("old"), sandbox.read("alias")], [b"4\n"; 2]);

    sandbox.run("generate --moves +1 --max 9 --output t.hst").ends(0, &["other hard links"]);
    assert!(sandbox.read("alias.hst") == classic().as_bytes());
    assert!(sandbox.read("t.hst") != classic().as_bytes());

    let python = |call: &str| format!("python3 -c 'import os; os.{call}'");
    if can(&sandbox, &format!("rm alias; {}", python(r#"setxattr("old", "user.a", b"1")"#))) {
        sandbox.run(&format!("{ANSWER} old")).success();
        sandbox.shell(&python(r#"getxattr("old", "user.a")"#)).success();
    }
}

#[test]
fn another_users_file_keeps_its_owner_in_any_folder() {
    let sandbox = with_files();
    let Some(hideseek) = as_another_user(&sandbox) else { return };
    let owner = |name: &str| fs::metadata(sandbox.path(name)).unwrap().uid();
    for folder_mode in ["777", "1777", "755"] {
        sandbox.write("old", "some longer contents\n");
        sandbox.shell(&format!("chmod {folder_mode} .; {hideseek} {ANSWER} old")).success();
        assert_eq!((sandbox.read("old"), owner("old")), (b"4\n".into(), 0), "{folder_mode}");
    }
    for folder_mode in ["1777", "755"] {
        let script = format!("chmod {folder_mode} .; {hideseek} {SLOW_TABLE} t.hst");
        sandbox.shell(&script).fails(&["t.hst", "never overwritten in place"]);
    }
    sandbox.shell(&format!("chown {NOBODY} old t.hst")).success();
    sandbox.run(&format!("{ANSWER} old")).success();
    sandbox.run("generate --output t.hst").success();
    assert_eq!([owner("old"), owner("t.hst")], [NOBODY; 2]);
}

#[test]
fn a_read_only_file_is_refused_before_the_work() {
    let sandbox = with_files();
    let is_root = fs::metadata(sandbox.path("old")).unwrap().uid() == 0;
    let hideseek = if is_root { as_another_user(&sandbox) } else { Some("$HIDESEEK".into()) };
    let Some(hideseek) = hideseek else { return };
    sandbox.shell("chmod 444 old t.hst").success();
    let query =
        |name: &str| sandbox.shell(&format!("{hideseek} query --output {name} < <(yes 5 17)"));
    query("old").fails(&["old", "Permission denied"]);
    query("t.hst").misused(&["t.hst", "only `generate`"]);
    assert_eq!(sandbox.read("old"), b"some longer contents\n");
    sandbox.shell(&format!("{hideseek} generate --output t.hst")).success();
}

#[test]
fn a_mounted_file_is_written_unless_it_is_a_table() {
    let sandbox = with_files();
    let mounted = |name: &str, command: &str| {
        format!("touch at; unshare -rm sh -c 'mount --bind {name} at && {command}'")
    };
    if can(&sandbox, &mounted("old", "true")) {
        sandbox.shell(&mounted("old", &format!("$HIDESEEK {ANSWER} at"))).success();
        assert_eq!(sandbox.read("old"), b"4\n");
        let refused = sandbox.shell(&mounted("t.hst", &format!("$HIDESEEK {SLOW_TABLE} at")));
        refused.fails(&["mounted", "never overwritten in place"]);
    }
}

#[test]
fn a_file_system_may_refuse_modes() {
    let sandbox = with_files();
    let refusal = "() { errno = EPERM; return -1; }\n";
    sandbox.write("refuse.c", format!("#include <errno.h>\nint chmod{refusal}int fchmod{refusal}"));
    sandbox.shell("cc -shared -fPIC refuse.c -o refuse.so").success();
    for command in [&format!("{ANSWER} new"), &format!("{ANSWER} old"), "generate --output new.hst"]
    {
        sandbox.shell(&format!("LD_PRELOAD=$PWD/refuse.so $HIDESEEK {command}")).success();
    }
    assert_eq!([sandbox.read("new"), sandbox.read("old")], [b"4\n"; 2]);
    assert!(sandbox.read("new.hst") == classic().as_bytes());
}

#[test]
fn a_file_that_the_caller_has_open_is_written_at_its_position() {
    let sandbox = Sandbox::new();
    for (descriptor, name) in
        [(1, "/dev/stdout"), (1, "/dev/fd/1"), (1, "f"), (2, "/dev/stderr"), (2, "/proc/self/fd/2")]
    {
        let script = format!(
            "{{ echo a >&{descriptor}; $HIDESEEK {ANSWER} {name}; echo b >&{descriptor}; }} {descriptor}> f"
        );
        sandbox.shell(&script).success();
        assert_eq!(sandbox.read("f"), b"a\n4\nb\n", "{name}");
    }
    sandbox.shell(&format!("{{ echo a >&3; $HIDESEEK {ANSWER} /dev/fd/3; }} 3> f")).success();
    assert_eq!(sandbox.read("f"), b"a\n4\n");
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{ANSWER} answers.csv.gz")).misused(&["answers.csv.gz", "no .gz"]);
    sandbox.run(&format!("{ANSWER} answers.PARQUET")).misused(&["no .parquet"]);
    sandbox.run("generate --output t.hst.zst").misused(&["no .zst"]);
    assert!(sandbox.files().is_empty());
}
