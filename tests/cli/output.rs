//! The output formats, and `--output`.

use super::sandbox::Sandbox;

#[test]
fn every_format_for_a_reachable_and_an_unreachable_target() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --moves +1,*2:3 --max 20 --output t.hst").success();
    for (arguments, expected) in [
        ("query", "4\n-1\n"),
        ("path", "4\n5 10 11\n-1\n\n"),
        ("count", "4\n1\n-1\n0\n"),
        ("query --format csv", "n,k,distance\n5,11,4\n9,2,\n"),
        ("path --format csv", "n,k,distance,path\n5,11,4,5 10 11\n9,2,,\n"),
        ("count --format csv", "n,k,distance,count\n5,11,4,1\n9,2,,0\n"),
        ("query --format json", "{'n':5,'k':11,'distance':4}\n{'n':9,'k':2,'distance':null}\n"),
        (
            "path --format json",
            "{'n':5,'k':11,'distance':4,'path':[5,10,11],'moves':['*2','+1']}\n\
             {'n':9,'k':2,'distance':null,'path':null,'moves':null}\n",
        ),
        (
            "count --format json",
            "{'n':5,'k':11,'distance':4,'count':1}\n{'n':9,'k':2,'distance':null,'count':0}\n",
        ),
    ] {
        let outcome = sandbox.feed(&format!("{arguments} --table t.hst"), "5 11\n9 2\n");
        assert_eq!(outcome.success(), expected.replace('\'', "\""));
    }
    let records = [5_u32, 11, 9, 2].map(u32::to_le_bytes).concat();
    let outcome = sandbox.feed("query --table t.hst --input-format u32le --format u32le", records);
    assert_eq!(outcome.stdout, [4, u32::MAX].map(u32::to_le_bytes).concat());
}

#[test]
fn an_infinite_count_says_so() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --moves +1:0,-1:0 --max 20 --output t.hst").success();
    assert_eq!(sandbox.run("count 3 5 --table t.hst").success(), "0\ninfinite\n");
    assert!(
        sandbox
            .run("count 3 5 --table t.hst --format json")
            .success()
            .ends_with(":\"infinite\"}\n")
    );
    assert_eq!(sandbox.run("path 3 5 --table t.hst").success(), "0\n3 4 5\n");
}

#[test]
fn output_goes_to_a_file() {
    let sandbox = Sandbox::new();
    for (input, expected) in [("5 17\n6 3\n", "4\n3\n"), ("5 17\n", "4\n"), ("", "")] {
        assert_eq!(sandbox.feed("query --output out.txt", input).success(), "");
        assert_eq!(sandbox.read("out.txt"), expected.as_bytes());
    }
    sandbox.feed("query --output out.txt", "5 17").success();
    sandbox.feed("query --output out.txt", "PK\x03\x04").fails(&["workbook"]);
    assert_eq!(sandbox.read("out.txt"), b"4\n");
    for input in ["5 x\n", "n,k\n5,x\n", "n,n,k\n", "6 3\nx y\n", "2\n6 3\n", "6\n3\n5\n"] {
        sandbox.feed("query --format csv --output out.txt", input).fails(&["line "]);
        assert_eq!(sandbox.read("out.txt"), b"4\n");
    }
    sandbox.run("query 5 17 --output gone/out.txt").fails(&["gone/out.txt", "cannot write"]);
}

#[test]
fn a_failed_run_keeps_its_answers_only_where_it_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.feed("query --output new.txt", "5 17\nx y\n").fails(&["line 2"]);
    assert_eq!(sandbox.read("new.txt"), b"4\n");
    sandbox.feed("query --output new.txt --keep-going", "6 3\nx y\n").fails(&["line 2"]);
    assert_eq!(sandbox.read("new.txt"), b"3\nerror\n");
}

#[test]
fn only_generate_replaces_a_table() {
    let sandbox = Sandbox::new();
    for name in ["g.hst", "g.png"] {
        sandbox.write(name, hideseek::classic().as_bytes());
        for command in ["query 5 17", "path 5 17", "count", "export --name g"] {
            sandbox.run(&format!("{command} --output {name}")).misused(&[name, "--table"]);
        }
    }
    sandbox.run("plot --output g.png").misused(&["only `generate`"]);
    assert!(sandbox.read("g.hst") == hideseek::classic().as_bytes());
    assert!(sandbox.read("g.png") == hideseek::classic().as_bytes());
    sandbox.run("generate --moves +1 --max 3 --output g.hst").success();
    assert_eq!(sandbox.run("query 0 3 --table g.hst").success(), "3\n");
}

#[test]
fn output_refuses_to_be_the_input_or_the_table() {
    let sandbox = Sandbox::new();
    sandbox.write("pairs.txt", "5 17\n");
    sandbox.write("t.hst", hideseek::classic().as_bytes());
    std::fs::hard_link(sandbox.path("pairs.txt"), sandbox.path("alias.txt")).unwrap();
    sandbox.run("query --input pairs.txt --output ./pairs.txt").misused(&["is the input"]);
    sandbox
        .run("query --input pairs.txt --output alias.txt")
        .misused(&["alias.txt", "is the input"]);
    sandbox.run("query 5 17 --table t.hst --output t.hst").misused(&["is the table"]);
    if cfg!(unix) {
        sandbox.shell("$HIDESEEK query --output pairs.txt < pairs.txt").misused(&["is the input"]);
        sandbox.shell("$HIDESEEK query --input pairs.txt >> pairs.txt").misused(&["is the input"]);
    }
    assert_eq!(sandbox.read("pairs.txt"), b"5 17\n");
    assert!(sandbox.read("t.hst") == hideseek::classic().as_bytes());
}

#[test]
#[cfg(unix)]
fn a_message_escapes_the_name_of_a_file() {
    let sandbox = Sandbox::new();
    let name = "a\x1B[2Jb";
    sandbox.write(&format!("{name}.txt"), "1 2\n");
    for arguments in [
        "query --input NAME",
        "query 5 17 --table NAME",
        "query 5 17 --output NAME/out",
        "query 5 17 NAME",
        "generate --edges NAME.txt --output t.hst",
        "plot --output NAME.svg",
        "check -- ./NAME",
    ] {
        let said = sandbox.run(&arguments.replace("NAME", name)).stderr;
        assert!(said.contains("a\\u{1b}[2Jb") && !said.contains('\x1B'), "{arguments}: {said}");
    }
    let error = hideseek::Table::read(name).unwrap_err();
    assert!(error.to_string().starts_with("a\\u{1b}[2Jb: "));
}
