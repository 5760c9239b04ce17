//! Gives the shared library the name by which programs look for it, wherever they run. The name
//! has no version: symbols are only ever added, and programs link against Cargo's file as it is.

fn main() {
    let setting = |name: &str| std::env::var(name).unwrap_or_default();
    if setting("CARGO_CFG_TARGET_VENDOR") == "apple" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libhideseek_c.dylib");
    } else if setting("CARGO_CFG_TARGET_FAMILY") == "unix" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libhideseek_c.so");
    }
}
