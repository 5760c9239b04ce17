//! The committed header is what cbindgen makes of the source.

use std::fs;

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/lib.rs")
        .generate()
        .unwrap()
        .write(&mut header);
    if std::env::var_os("UPDATE_HEADER").is_some() {
        fs::write("include/hideseek.h", &header).unwrap();
    }
    assert!(fs::read("include/hideseek.h").unwrap() == header, "run with UPDATE_HEADER=1");
}
