//! `--append` keeps the user's own lines.

use super::sandbox::Sandbox;

#[test]
fn each_line_comes_back_with_the_files_own_separator() {
    let sandbox = Sandbox::new();
    for (arguments, input, expected) in [
        (
            "query",
            "\u{FEFF}id;n;k\r\nAnn;5;17\r\n;;\r\n\r\n# note\r\nBo;9;2",
            "\u{FEFF}id;n;k;distance\r\nAnn;5;17;7\r\n;;;\r\n\r\n# note\r\nBo;9;2;",
        ),
        ("count", "k\tn\n11\t5\n", "k\tn\tdistance\tcount\n11\t5\t4\t1\n"),
        ("path", "n,k\n5,11\n9,2\n,\n", "n,k,distance,path\n5,11,4,5 10 11\n9,2,,\n,,,\n"),
        ("path", "1\n5 11\n", "1\n5 11 4 \"5 10 11\"\n"),
        ("query", "5\n11\n", "5\n11 4\n"),
        (
            "query",
            "{\"id\":\"a\",\"n\":5,\"k\":11}\n",
            "{\"id\":\"a\",\"n\":5,\"k\":11,\"distance\":4}\n",
        ),
        ("query --columns 1,2", "n,k,note\n5,11\n", "n,k,note,distance\n5,11,,4\n"),
        ("query 5 11", "", "5 11 4\n"),
        ("query", "n,k\n5,11,\n3,4,,\n", "n,k,distance\n5,11,4\n3,4,1\n"),
        ("query", "n k # ends\n5 11  # far\n", "n k distance # ends\n5 11 4  # far\n"),
    ] {
        assert_eq!(
            sandbox
                .feed(&format!("{arguments} --append --moves +1,*2:3 --max 20"), input)
                .success(),
            expected
        );
    }
}

#[test]
fn an_answer_that_cannot_have_a_place_of_its_own_is_refused() {
    let sandbox = Sandbox::new();
    let objects = "{\"n\":5,\"k\":17,\"distance\":99}\n{}\n{\"error\":1}\n";
    assert_eq!(sandbox.feed("query --append", objects).fails(&["line 1", "already"]).text(), "");
    assert_eq!(
        sandbox.feed("query --append --keep-going", objects).ends(1, &["line 3"]).text(),
        "{\"n\":5,\"k\":17,\"distance\":99,\"error\":\"bad row\"}\n{\"error\":\"bad row\"}\n{\"error\":1}\n"
    );
    sandbox.feed("path --append", "{\"n\":5,\"k\":17,\"moves\":1}").fails(&["\"moves\""]);
    for (input, cause) in [
        ("n,k,distance\n5,17,99\n", "already"),
        ("n k note\n5 17 two words\n", "would not stand under its name"),
        ("n,k\n,5,17\n", "would not stand under its name"),
    ] {
        assert!(!sandbox.feed("query --append", input).fails(&[cause]).text().contains('4'));
    }
    assert_eq!(
        sandbox.feed("query --append --columns 1,2", "a,b\n5,17,x\n").text(),
        "a,b,,distance\n5,17,x,4\n"
    );
}

#[test]
fn other_encodings_pass_through_and_utf_16_becomes_utf_8() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.feed("query --append", b"id,n,k\nN\xEEmes,5,17\n").stdout,
        b"id,n,k,distance\nN\xEEmes,5,17,4\n"
    );
    let wide: Vec<u8> =
        "\u{FEFF}id,n,k\n술래,5,17\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(sandbox.feed("query --append", wide).success(), "id,n,k,distance\n술래,5,17,4\n");
}

#[test]
fn a_bad_row_is_kept_or_ends_the_output() {
    let (sandbox, input) = (Sandbox::new(), "id,n,k\na,5,17\nb,5,x\nc,6,3\n");
    let kept = sandbox.feed("count --append --keep-going", input).fails(&["line 3"]).text();
    assert_eq!(kept, "id,n,k,distance,count\na,5,17,4,2\nb,5,x,error,error\nc,6,3,3,1\n");
    assert_eq!(
        sandbox.feed("query --append", input).fails(&["line 3"]).text(),
        "id,n,k,distance\na,5,17,4\n"
    );
    let long = format!("5 17\n{}\n6 3\n", "9".repeat(300_000));
    assert_eq!(
        sandbox.feed("query --append --keep-going", long).fails(&["line 2", "too long"]).text(),
        "5 17 4\n"
    );
}

#[test]
fn a_header_below_the_first_row_is_a_bad_row() {
    let outcome = Sandbox::new().feed("query --append", "5\nfrom a to b\n");
    outcome.fails(&["line 2", "from a to b"]);
}
